// min, max, clamp and swap, callable from kernels.
#pragma once

#include <cstddef>
#include <initializer_list>

namespace Kokkos {

namespace Impl {
struct Less {
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION constexpr bool operator()(A const& a, B const& b) const {
    return a < b;
  }
};
}  // namespace Impl

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T const& min(T const& a, T const& b) {
  return b < a ? b : a;
}
template <class T>
KOKKOS_INLINE_FUNCTION constexpr T const& max(T const& a, T const& b) {
  return a < b ? b : a;
}
template <class T, class Compare>
KOKKOS_INLINE_FUNCTION constexpr T const& min(T const& a, T const& b, Compare less) {
  return less(b, a) ? b : a;
}
template <class T, class Compare>
KOKKOS_INLINE_FUNCTION constexpr T const& max(T const& a, T const& b, Compare less) {
  return less(a, b) ? b : a;
}
template <class T, class Compare = Impl::Less>
KOKKOS_INLINE_FUNCTION constexpr auto minmax(T const& a, T const& b, Compare less = {}) {
  using Pair = pair<T const&, T const&>;
  return less(b, a) ? Pair{b, a} : Pair{a, b};
}

template <class T, class Compare = Impl::Less>
KOKKOS_INLINE_FUNCTION constexpr T min(std::initializer_list<T> values, Compare less = {}) {
  T least = *values.begin();
  for (T const& value : values) {
    if (less(value, least)) least = value;
  }
  return least;
}
template <class T, class Compare = Impl::Less>
KOKKOS_INLINE_FUNCTION constexpr T max(std::initializer_list<T> values, Compare less = {}) {
  T greatest = *values.begin();
  for (T const& value : values) {
    if (less(greatest, value)) greatest = value;
  }
  return greatest;
}
template <class T, class Compare = Impl::Less>
KOKKOS_INLINE_FUNCTION constexpr pair<T, T> minmax(std::initializer_list<T> values,
                                                   Compare less = {}) {
  return {Kokkos::min(values, less), Kokkos::max(values, less)};
}

template <class T, class Compare = Impl::Less>
KOKKOS_INLINE_FUNCTION constexpr T const& clamp(T const& value, T const& low, T const& high,
                                                Compare less = {}) {
  return less(value, low) ? low : less(high, value) ? high : value;
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr void kokkos_swap(T& a, T& b) {
  T first = static_cast<T&&>(a);
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(first);
}
template <class T, std::size_t N>
KOKKOS_INLINE_FUNCTION constexpr void kokkos_swap(T (&a)[N], T (&b)[N]) {
  for (std::size_t k = 0; k < N; ++k) {
    kokkos_swap(a[k], b[k]);
  }
}

}  // namespace Kokkos
