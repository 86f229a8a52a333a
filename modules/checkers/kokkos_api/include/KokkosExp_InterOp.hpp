// Only Kokkos itself has what this header declares. Including it without using it is harmless.
#pragma once

#include "kokkos_api/config.hpp"

#if LOCKSTEP_HAS_KOKKOS_4
#include_next <KokkosExp_InterOp.hpp>
#else
#include <Kokkos_Core.hpp>
#endif
