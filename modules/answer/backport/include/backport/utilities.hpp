// Macros, and printf for kernels.
#pragma once

#include <cstdio>

#define KOKKOS_VERSION_MAJOR (KOKKOS_VERSION / 10000)
#define KOKKOS_VERSION_MINOR (KOKKOS_VERSION / 100 % 100)
#define KOKKOS_VERSION_PATCH (KOKKOS_VERSION % 100)
#define KOKKOS_DEDUCTION_GUIDE

#define LOCKSTEP_UNWRAP(...) __VA_ARGS__
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KOKKOS_IF_ON_DEVICE(code) \
  { LOCKSTEP_UNWRAP code }
#define KOKKOS_IF_ON_HOST(code) \
  {}
#else
#define KOKKOS_IF_ON_DEVICE(code) \
  {}
#define KOKKOS_IF_ON_HOST(code) \
  { LOCKSTEP_UNWRAP code }
#endif

namespace Kokkos {

template <class... Arguments>
KOKKOS_INLINE_FUNCTION void printf(char const* format, Arguments... values) {
  if constexpr (sizeof...(values) == 0) {
    ::printf("%s", format);
  } else {
    ::printf(format, values...);
  }
}

}  // namespace Kokkos
