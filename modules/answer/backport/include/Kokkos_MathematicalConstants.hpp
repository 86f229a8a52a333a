#pragma once

#include <Kokkos_Macros.hpp>

#if KOKKOS_VERSION >= 40000
#include_next <Kokkos_MathematicalConstants.hpp>
#else
#include <Kokkos_Core.hpp>
#endif
