// These headers are written on Kokkos's public interface, and serve both the model GPU and
// Kokkos 3.
#pragma once

#include <Kokkos_Macros.hpp>

// Whether the Kokkos on the include path has what came with Kokkos 4.
#if defined(LOCKSTEP_MODEL) || KOKKOS_VERSION < 40000
#define LOCKSTEP_HAS_KOKKOS_4 0
#else
#define LOCKSTEP_HAS_KOKKOS_4 1
#endif
