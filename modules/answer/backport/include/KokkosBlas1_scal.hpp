#pragma once

#include_next <KokkosBlas1_scal.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, scal)
