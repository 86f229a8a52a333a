#pragma once

#include_next <KokkosBlas2_gemv.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, gemv)
