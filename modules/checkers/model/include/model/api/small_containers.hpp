// Kokkos::pair and Kokkos::Array.
#pragma once

#include <cstddef>
#include <utility>

#include "model/api/utilities.hpp"
// This needs the macros from above.
#include "kokkos_api/uncounted.hpp"

namespace Kokkos {

template <class First, class Second>
struct pair {
  using first_type = First;
  using second_type = Second;

  pair() = default;
  KOKKOS_INLINE_FUNCTION constexpr pair(First const& a, Second const& b) : first(a), second(b) {}
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION constexpr pair(pair<A, B> const& other)
      : first(other.first), second(other.second) {}
  template <class A, class B>
  constexpr pair(std::pair<A, B> const& other) : first(other.first), second(other.second) {}

  std::pair<First, Second> to_std_pair() const { return {first, second}; }

  friend KOKKOS_INLINE_FUNCTION constexpr bool operator==(pair const& a, pair const& b) {
    return a.first == b.first && a.second == b.second;
  }
  friend KOKKOS_INLINE_FUNCTION constexpr bool operator<(pair const& a, pair const& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  friend KOKKOS_INLINE_FUNCTION constexpr bool operator>(pair const& a, pair const& b) {
    return b < a;
  }
  friend KOKKOS_INLINE_FUNCTION constexpr bool operator<=(pair const& a, pair const& b) {
    return !(b < a);
  }
  friend KOKKOS_INLINE_FUNCTION constexpr bool operator>=(pair const& a, pair const& b) {
    return !(a < b);
  }

  First first;
  Second second;
};

template <class First, class Second>
KOKKOS_INLINE_FUNCTION constexpr pair<First, Second> make_pair(First first, Second second) {
  return {first, second};
}

template <class T, std::size_t N>
struct Array {
  using value_type = T;
  using size_type = std::size_t;

  KOKKOS_INLINE_FUNCTION static constexpr std::size_t size() { return N; }
  KOKKOS_INLINE_FUNCTION static constexpr std::size_t max_size() { return N; }
  KOKKOS_INLINE_FUNCTION static constexpr bool empty() { return N == 0; }
  LOCKSTEP_UNCOUNTED_FUNCTION constexpr T& operator[](std::size_t index) {
    return elements[checked(index)];
  }
  LOCKSTEP_UNCOUNTED_FUNCTION constexpr T const& operator[](std::size_t index) const {
    return elements[checked(index)];
  }
  KOKKOS_INLINE_FUNCTION constexpr T* data() { return elements; }
  KOKKOS_INLINE_FUNCTION constexpr T const* data() const { return elements; }
  KOKKOS_INLINE_FUNCTION constexpr T* begin() { return elements; }
  KOKKOS_INLINE_FUNCTION constexpr T const* begin() const { return elements; }
  KOKKOS_INLINE_FUNCTION constexpr T* end() { return elements + N; }
  KOKKOS_INLINE_FUNCTION constexpr T const* end() const { return elements + N; }
  bool operator==(Array const&) const = default;

  LOCKSTEP_UNCOUNTED_FUNCTION static constexpr std::size_t checked(std::size_t index) {
    if (index >= N) Impl::model::fail("out_of_bounds", "An index lies outside a Kokkos::Array.");
    return index;
  }

  T elements[N];
};
template <class T, class... Rest>
Array(T, Rest...) -> Array<T, 1 + sizeof...(Rest)>;

}  // namespace Kokkos
