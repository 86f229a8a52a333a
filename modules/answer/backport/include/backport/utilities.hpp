// min, max, clamp, swap and printf, callable from kernels.
#pragma once

#include <cstdio>
#include <initializer_list>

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

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T const& min(T const& a, T const& b) {
  return b < a ? b : a;
}
template <class T>
KOKKOS_INLINE_FUNCTION constexpr T const& max(T const& a, T const& b) {
  return a < b ? b : a;
}
template <class T, class Less>
KOKKOS_INLINE_FUNCTION constexpr T const& min(T const& a, T const& b, Less less) {
  return less(b, a) ? b : a;
}
template <class T, class Less>
KOKKOS_INLINE_FUNCTION constexpr T const& max(T const& a, T const& b, Less less) {
  return less(a, b) ? b : a;
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T min(std::initializer_list<T> values) {
  T least = *values.begin();
  for (T const& value : values) {
    least = Kokkos::min(least, value);
  }
  return least;
}
template <class T>
KOKKOS_INLINE_FUNCTION constexpr T max(std::initializer_list<T> values) {
  T greatest = *values.begin();
  for (T const& value : values) {
    greatest = Kokkos::max(greatest, value);
  }
  return greatest;
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr auto minmax(T const& a, T const& b) {
  using Pair = pair<T const&, T const&>;
  return b < a ? Pair{b, a} : Pair{a, b};
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T const& clamp(T const& value, T const& low, T const& high) {
  return Kokkos::min(Kokkos::max(value, low), high);
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr void kokkos_swap(T& a, T& b) {
  T first = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(first);
}

template <class... Arguments>
KOKKOS_INLINE_FUNCTION void printf(char const* format, Arguments... values) {
  if constexpr (sizeof...(values) == 0) {
    ::printf("%s", format);
  } else {
    ::printf(format, values...);
  }
}

}  // namespace Kokkos
