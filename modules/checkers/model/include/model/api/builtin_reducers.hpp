// The reducers that every version of Kokkos has. The later ones are in kokkos_api/reducers.hpp.
#pragma once

#include <type_traits>

#include "model/api/small_containers.hpp"
#include "model/api/view.hpp"
// These need the macros and View from above.
#include "kokkos_api/numeric_traits.hpp"
#include "kokkos_api/reducer_base.hpp"

namespace Kokkos {

template <class T>
struct reduction_identity;

template <class T>
requires std::is_arithmetic_v<T>
struct reduction_identity<T> {
  KOKKOS_INLINE_FUNCTION static constexpr T sum() { return 0; }
  KOKKOS_INLINE_FUNCTION static constexpr T prod() { return 1; }
  KOKKOS_INLINE_FUNCTION static constexpr T max() {
    return std::is_integral_v<T> ? finite_min_v<T> : -infinity_v<T>;
  }
  KOKKOS_INLINE_FUNCTION static constexpr T min() {
    return std::is_integral_v<T> ? finite_max_v<T> : infinity_v<T>;
  }
  KOKKOS_INLINE_FUNCTION static constexpr T bor() { return 0; }
  KOKKOS_INLINE_FUNCTION static constexpr T band() { return static_cast<T>(-1); }
  KOKKOS_INLINE_FUNCTION static constexpr T lor() { return 0; }
  KOKKOS_INLINE_FUNCTION static constexpr T land() { return 1; }
};

template <class Scalar, class Index>
struct ValLocScalar {
  Scalar val;
  Index loc;
};
template <class Scalar>
struct MinMaxScalar {
  Scalar min_val, max_val;
};
template <class Scalar, class Index>
struct MinMaxLocScalar {
  Scalar min_val, max_val;
  Index min_loc, max_loc;
};

namespace Impl {

// Of equal values, MinLoc and MaxLoc keep whichever came first in the order of joining.
template <class Scalar, class Index>
KOKKOS_INLINE_FUNCTION void keep_better(Scalar& value, Index& place, Scalar other_value,
                                        Index other_place, bool better) {
  if (better || (other_value == value && place == reduction_identity<Index>::min())) {
    value = other_value;
    place = other_place;
  }
}

}  // namespace Impl

#define LOCKSTEP_REDUCER(Name, identity, ...)                                                 \
  template <class Scalar, class Space = HostSpace>                                            \
  struct Name : Impl::Reducer<Name<Scalar, Space>, Scalar, Space> {                           \
    using Impl::Reducer<Name, Scalar, Space>::Reducer;                                        \
    KOKKOS_INLINE_FUNCTION void init(Scalar& value) const {                                   \
      value = reduction_identity<Scalar>::identity();                                         \
    }                                                                                         \
    KOKKOS_INLINE_FUNCTION void join(Scalar& into, Scalar const& from) const { __VA_ARGS__; } \
  };
LOCKSTEP_REDUCER(Sum, sum, into += from)
LOCKSTEP_REDUCER(Prod, prod, into *= from)
LOCKSTEP_REDUCER(Min, min, if (from < into) into = from)
LOCKSTEP_REDUCER(Max, max, if (from > into) into = from)
LOCKSTEP_REDUCER(LAnd, land, into = into && from)
LOCKSTEP_REDUCER(LOr, lor, into = into || from)
LOCKSTEP_REDUCER(BAnd, band, into = into & from)
LOCKSTEP_REDUCER(BOr, bor, into = into | from)
#undef LOCKSTEP_REDUCER

#define LOCKSTEP_LOCATING_REDUCER(Name, identity, better)                                       \
  template <class Scalar, class Index, class Space = HostSpace>                                 \
  struct Name : Impl::Reducer<Name<Scalar, Index, Space>, ValLocScalar<Scalar, Index>, Space> { \
    using value_type = ValLocScalar<Scalar, Index>;                                             \
    using Impl::Reducer<Name, value_type, Space>::Reducer;                                      \
    KOKKOS_INLINE_FUNCTION void init(value_type& value) const {                                 \
      value = {reduction_identity<Scalar>::identity(), reduction_identity<Index>::min()};       \
    }                                                                                           \
    KOKKOS_INLINE_FUNCTION void join(value_type& into, value_type const& from) const {          \
      Impl::keep_better(into.val, into.loc, from.val, from.loc, from.val better into.val);      \
    }                                                                                           \
  };
LOCKSTEP_LOCATING_REDUCER(MinLoc, min, <)
LOCKSTEP_LOCATING_REDUCER(MaxLoc, max, >)
#undef LOCKSTEP_LOCATING_REDUCER

template <class Scalar, class Space = HostSpace>
struct MinMax : Impl::Reducer<MinMax<Scalar, Space>, MinMaxScalar<Scalar>, Space> {
  using value_type = MinMaxScalar<Scalar>;
  using Impl::Reducer<MinMax, value_type, Space>::Reducer;
  KOKKOS_INLINE_FUNCTION void init(value_type& value) const {
    value = {reduction_identity<Scalar>::min(), reduction_identity<Scalar>::max()};
  }
  KOKKOS_INLINE_FUNCTION void join(value_type& into, value_type const& from) const {
    if (from.min_val < into.min_val) into.min_val = from.min_val;
    if (from.max_val > into.max_val) into.max_val = from.max_val;
  }
};

template <class Scalar, class Index, class Space = HostSpace>
struct MinMaxLoc
    : Impl::Reducer<MinMaxLoc<Scalar, Index, Space>, MinMaxLocScalar<Scalar, Index>, Space> {
  using value_type = MinMaxLocScalar<Scalar, Index>;
  using Impl::Reducer<MinMaxLoc, value_type, Space>::Reducer;
  KOKKOS_INLINE_FUNCTION void init(value_type& value) const {
    value = {reduction_identity<Scalar>::min(), reduction_identity<Scalar>::max(),
             reduction_identity<Index>::min(), reduction_identity<Index>::min()};
  }
  KOKKOS_INLINE_FUNCTION void join(value_type& into, value_type const& from) const {
    Impl::keep_better(into.min_val, into.min_loc, from.min_val, from.min_loc,
                      from.min_val < into.min_val);
    Impl::keep_better(into.max_val, into.max_loc, from.max_val, from.max_loc,
                      from.max_val > into.max_val);
  }
};

}  // namespace Kokkos

#include "kokkos_api/core.hpp"
