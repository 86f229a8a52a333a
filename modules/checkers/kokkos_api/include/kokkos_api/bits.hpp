// <bit>, callable from kernels.
#pragma once

#include <concepts>
#include <cstring>
#include <type_traits>

#include "kokkos_api/uncounted.hpp"

namespace Kokkos {

template <class To, class From>
requires(sizeof(To) == sizeof(From)) KOKKOS_INLINE_FUNCTION To bit_cast(From const& from)
noexcept {
#if defined(__CUDACC__)
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
#else
  return __builtin_bit_cast(To, from);
#endif
}

template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int popcount(T x) noexcept {
#if defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return sizeof(T) > 4 ? __popcll(x) : __popc(x);
  int ones = 0;
  for (; x != 0; x &= x - 1) {
    ++ones;
  }
  return ones;
#else
  return __builtin_popcountll(x);
#endif
}

template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int bit_width(T x) noexcept {
#if defined(__CUDA_ARCH__)
  if (!__builtin_is_constant_evaluated()) return 64 - __clzll(x);
  int width = 0;
  for (; x != 0; x >>= 1) {
    ++width;
  }
  return width;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int countl_zero(T x) noexcept {
  return int{8 * sizeof(T)} - bit_width(x);
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int countr_zero(T x) noexcept {
  return popcount(static_cast<T>(~x & (x - 1)));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int countl_one(T x) noexcept {
  return countl_zero(static_cast<T>(~x));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr int countr_one(T x) noexcept {
  return countr_zero(static_cast<T>(~x));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr bool has_single_bit(T x) noexcept {
  return popcount(x) == 1;
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr T bit_floor(T x) noexcept {
  return x == 0 ? 0 : static_cast<T>(T{1} << (bit_width(x) - 1));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr T bit_ceil(T x) noexcept {
  return x <= 1 ? 1 : static_cast<T>(T{1} << bit_width(static_cast<T>(x - 1)));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr T rotl(T x, int places) noexcept {
  constexpr int last = 8 * sizeof(T) - 1;
  return static_cast<T>(x << (places & last) | x >> (-places & last));
}
template <std::unsigned_integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr T rotr(T x, int places) noexcept {
  return rotl(x, -places);
}
template <std::integral T>
LOCKSTEP_UNCOUNTED_FUNCTION constexpr T byteswap(T x) noexcept {
  std::make_unsigned_t<T> swapped = 0;
  for (unsigned byte = 0; byte < sizeof(T); ++byte) {
    swapped = swapped << 8 | (x >> 8 * byte & 0xff);
  }
  return static_cast<T>(swapped);
}

namespace Experimental {

#define LOCKSTEP_BUILTIN(name)                                                    \
  template <class... Arguments>                                                   \
  LOCKSTEP_UNCOUNTED_FUNCTION auto name##_builtin(Arguments... values) noexcept { \
    return Kokkos::name(values...);                                               \
  }
LOCKSTEP_BUILTIN(popcount)
LOCKSTEP_BUILTIN(bit_width)
LOCKSTEP_BUILTIN(countl_zero)
LOCKSTEP_BUILTIN(countr_zero)
LOCKSTEP_BUILTIN(countl_one)
LOCKSTEP_BUILTIN(countr_one)
LOCKSTEP_BUILTIN(has_single_bit)
LOCKSTEP_BUILTIN(bit_floor)
LOCKSTEP_BUILTIN(bit_ceil)
LOCKSTEP_BUILTIN(rotl)
LOCKSTEP_BUILTIN(rotr)
LOCKSTEP_BUILTIN(byteswap)
#undef LOCKSTEP_BUILTIN

template <class To, class From>
KOKKOS_INLINE_FUNCTION To bit_cast_builtin(From const& from) noexcept {
  return Kokkos::bit_cast<To>(from);
}

}  // namespace Experimental
}  // namespace Kokkos
