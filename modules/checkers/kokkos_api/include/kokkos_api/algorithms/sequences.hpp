// Sequences whose elements are computed when they are read. Like an iterator, each has operator[].
// They are named types because nvcc does not let a plain lambda enter a kernel.
#pragma once

#include "kokkos_api/algorithms/iterator.hpp"

namespace Kokkos::Impl::algorithms {

using Offset = std::ptrdiff_t;

struct Plus {
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION auto operator()(A const& a, B const& b) const {
    return a + b;
  }
};
struct Minus {
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION auto operator()(A const& a, B const& b) const {
    return a - b;
  }
};
struct Times {
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION auto operator()(A const& a, B const& b) const {
    return a * b;
  }
};
struct Equal {
  template <class A, class B>
  KOKKOS_INLINE_FUNCTION bool operator()(A const& a, B const& b) const {
    return a == b;
  }
};
struct Smaller {
  KOKKOS_INLINE_FUNCTION Offset operator()(Offset a, Offset b) const { return b < a ? b : a; }
};
struct Swap {
  template <class T>
  KOKKOS_INLINE_FUNCTION void operator()(T& a, T& b) const {
    kokkos_swap(a, b);
  }
};
struct Assign {
  template <class To, class From>
  KOKKOS_INLINE_FUNCTION void operator()(To& to, From&& from) const {
    to = static_cast<From&&>(from);
  }
};
struct Move {
  template <class T>
  KOKKOS_INLINE_FUNCTION T&& operator()(T& value) const {
    return static_cast<T&&>(value);
  }
};

template <class T>
struct EqualTo {
  T value;
  template <class U>
  KOKKOS_INLINE_FUNCTION bool operator()(U const& other) const {
    return other == value;
  }
};

template <class Predicate>
struct Not {
  Predicate test;
  template <class... T>
  KOKKOS_INLINE_FUNCTION bool operator()(T&&... values) const {
    return !test(values...);
  }
};

template <class Predicate, class T>
struct Replacing {
  Predicate test;
  T replacement;
  template <class U>
  KOKKOS_INLINE_FUNCTION U operator()(U const& value) const {
    return test(value) ? static_cast<U>(replacement) : value;
  }
};

// Writes only the elements that change.
template <class Predicate, class T>
struct ReplacingInPlace {
  Predicate test;
  T replacement;
  template <class U>
  KOKKOS_INLINE_FUNCTION void operator()(U& value) const {
    if (test(value)) value = replacement;
  }
};

template <class T>
struct Constant {
  T value;
  KOKKOS_INLINE_FUNCTION T const& operator[](Offset /*i*/) const { return value; }
};

template <class Generator>
struct Generated {
  Generator next;
  KOKKOS_INLINE_FUNCTION auto operator[](Offset /*i*/) const { return next(); }
};

template <class Function, class Sequence>
struct Mapped {
  Function function;
  Sequence values;
  KOKKOS_INLINE_FUNCTION decltype(auto) operator[](Offset i) const { return function(values[i]); }
};
template <class Function, class Sequence>
KOKKOS_INLINE_FUNCTION Mapped<Function, Sequence> mapped(Function const& function,
                                                         Sequence const& values) {
  return {function, values};
}

template <class Function, class First, class Second>
struct Zipped {
  Function function;
  First first;
  Second second;
  KOKKOS_INLINE_FUNCTION auto operator[](Offset i) const { return function(first[i], second[i]); }
};
template <class Function, class First, class Second>
KOKKOS_INLINE_FUNCTION Zipped<Function, First, Second> zipped(Function const& function,
                                                              First const& first,
                                                              Second const& second) {
  return {function, first, second};
}

template <class Sequence>
struct Reversed {
  Sequence values;
  Offset size;
  KOKKOS_INLINE_FUNCTION decltype(auto) operator[](Offset i) const { return values[size - 1 - i]; }
};

// Each position that passes the test, and `none` in place of the others.
template <class Tests>
struct PositionIf {
  Tests passes;
  Offset none;
  KOKKOS_INLINE_FUNCTION Offset operator[](Offset i) const { return passes[i] ? i : none; }
};

template <class Tests>
struct OneIf {
  Tests passes;
  KOKKOS_INLINE_FUNCTION Offset operator[](Offset i) const { return passes[i] ? 1 : 0; }
};

// Whether each element differs from the one before it.
template <class Iterator, class Same>
struct StartsRun {
  Iterator values;
  Same same;
  KOKKOS_INLINE_FUNCTION bool operator[](Offset i) const {
    return i == 0 || !same(values[i - 1], values[i]);
  }
};

// Whether the pattern occurs at each position.
template <class Iterator, class Pattern, class Same>
struct Matches {
  Iterator values;
  Pattern pattern;
  Offset length;
  Same same;
  KOKKOS_INLINE_FUNCTION bool operator[](Offset i) const {
    for (Offset k = 0; k < length; ++k) {
      if (!same(values[i + k], pattern[k])) return false;
    }
    return true;
  }
};

template <class Iterator, class Same>
struct OneOf {
  Iterator choices;
  Offset count;
  Same same;
  template <class T>
  KOKKOS_INLINE_FUNCTION bool operator()(T const& value) const {
    for (Offset k = 0; k < count; ++k) {
      if (same(value, choices[k])) return true;
    }
    return false;
  }
};

template <class T>
struct Located {
  T value;
  Offset position;
};
template <class Iterator>
struct WithPositions {
  Iterator values;
  KOKKOS_INLINE_FUNCTION Located<typename Iterator::value_type> operator[](Offset i) const {
    return {values[i], i};
  }
};

// Chooses the smaller or the larger of two located values, and of equal ones the first or the last.
template <class Compare>
struct Extreme {
  Compare less;
  bool largest;
  bool last;
  template <class T>
  KOKKOS_INLINE_FUNCTION Located<T> operator()(Located<T> const& a, Located<T> const& b) const {
    if (less(a.value, b.value)) return largest ? b : a;
    if (less(b.value, a.value)) return largest ? a : b;
    return (a.position < b.position) == last ? b : a;
  }
};

}  // namespace Kokkos::Impl::algorithms
