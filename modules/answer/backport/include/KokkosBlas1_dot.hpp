#pragma once

#include_next <KokkosBlas1_dot.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, dot)
