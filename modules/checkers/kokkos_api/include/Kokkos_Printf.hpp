#pragma once

#include "kokkos_api/config.hpp"

#if LOCKSTEP_HAS_KOKKOS_4
#include_next <Kokkos_Printf.hpp>
#else
#include <Kokkos_Core.hpp>
#endif
