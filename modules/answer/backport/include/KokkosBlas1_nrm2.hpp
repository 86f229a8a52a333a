#pragma once

#include_next <KokkosBlas1_nrm2.hpp>

#include "backport/kernels.hpp"

LOCKSTEP_ON_INSTANCE(KokkosBlas, nrm2)
