#pragma once

#include_next <KokkosSparse_spmv.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosSparse, spmv)
