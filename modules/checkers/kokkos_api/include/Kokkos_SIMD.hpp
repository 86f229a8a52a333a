// The SIMD types of Kokkos 5. Kokkos 3 has none. Those of Kokkos 4 are replaced, because they lack
// the free loads and most conversions, and fill only half a register with floats.
#pragma once

#include <Kokkos_Core.hpp>

#if defined(LOCKSTEP_MODEL) || KOKKOS_VERSION < 50000
#include "kokkos_api/simd_functions.hpp"
#include "kokkos_api/simd_memory.hpp"
#include "kokkos_api/simd_types.hpp"
#else
#include_next <Kokkos_SIMD.hpp>
#endif
