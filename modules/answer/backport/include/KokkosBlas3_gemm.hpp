#pragma once

#include_next <KokkosBlas3_gemm.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, gemm)
