#pragma once

#include_next <KokkosBlas1_axpby.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, axpby)
LOCKSTEP_ON_INSTANCE(KokkosBlas, axpy)
