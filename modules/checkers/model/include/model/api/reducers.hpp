// The built-in reducers, and how any kind of result is described to the runtime.
#pragma once

#include <limits>
#include <new>
#include <type_traits>

#include "model/api/view.hpp"

namespace Kokkos {

template <class T>
struct reduction_identity;

template <class T>
requires std::is_arithmetic_v<T>
struct reduction_identity<T> {
  static constexpr T sum() { return 0; }
  static constexpr T prod() { return 1; }
  static constexpr T max() { return std::numeric_limits<T>::lowest(); }
  static constexpr T min() { return std::numeric_limits<T>::max(); }
  static constexpr T bor() { return 0; }
  static constexpr T band() { return static_cast<T>(-1); }
  static constexpr T lor() { return 0; }
  static constexpr T land() { return 1; }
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
template <class Index>
struct FirstLocScalar {
  Index min_loc_true;
};
template <class Index>
struct LastLocScalar {
  Index max_loc_true;
};

namespace Impl {

template <class Self, class Value, class Space>
class Reducer {
 public:
  using reducer = Self;
  using value_type = std::remove_cv_t<Value>;
  using result_view_type = View<value_type, Space>;

  LOCKSTEP_UNSEEN Reducer(value_type& result) noexcept : result_(&result), scalar_(true) {}
  template <class... Properties>
  Reducer(View<Properties...> const& result) : result_(result.data()), scalar_(false) {}

  LOCKSTEP_UNSEEN value_type& reference() const noexcept { return *result_; }
  result_view_type view() const { return result_view_type(result_); }
  bool references_scalar() const { return scalar_; }

 private:
  value_type* result_;
  bool scalar_;
};

// Of equal values, MinLoc and MaxLoc keep whichever came first in the order of joining.
template <class Scalar, class Index>
void keep_better(Scalar& value, Index& place, Scalar other_value, Index other_place, bool better,
                 bool lowest_place) {
  bool const breaks_tie =
      lowest_place ? other_place < place : place == reduction_identity<Index>::min();
  if (better || (other_value == value && breaks_tie)) {
    value = other_value;
    place = other_place;
  }
}

}  // namespace Impl

#define LOCKSTEP_REDUCER(Name, identity, ...)                                          \
  template <class Scalar, class Space = HostSpace>                                     \
  struct Name : Impl::Reducer<Name<Scalar, Space>, Scalar, Space> {                    \
    using Impl::Reducer<Name, Scalar, Space>::Reducer;                                 \
    void init(Scalar& value) const { value = reduction_identity<Scalar>::identity(); } \
    void join(Scalar& into, Scalar const& from) const { __VA_ARGS__; }                 \
  };                                                                                   \
  template <class Scalar>                                                              \
  requires(!is_view_v<Scalar>) Name(Scalar&)                                           \
  ->Name<Scalar>;                                                                      \
  template <class Scalar, class... Properties>                                         \
  Name(View<Scalar, Properties...> const&)                                             \
      -> Name<Scalar, typename View<Scalar, Properties...>::memory_space>;

LOCKSTEP_REDUCER(Sum, sum, into += from)
LOCKSTEP_REDUCER(Prod, prod, into *= from)
LOCKSTEP_REDUCER(Min, min, if (from < into) into = from)
LOCKSTEP_REDUCER(Max, max, if (from > into) into = from)
LOCKSTEP_REDUCER(LAnd, land, into = into && from)
LOCKSTEP_REDUCER(LOr, lor, into = into || from)
LOCKSTEP_REDUCER(BAnd, band, into = into & from)
LOCKSTEP_REDUCER(BOr, bor, into = into | from)
#undef LOCKSTEP_REDUCER

#define LOCKSTEP_LOCATING_REDUCER(Name, identity, beats, lowest_place)                          \
  template <class Scalar, class Index, class Space = HostSpace>                                 \
  struct Name : Impl::Reducer<Name<Scalar, Index, Space>, ValLocScalar<Scalar, Index>, Space> { \
    using value_type = ValLocScalar<Scalar, Index>;                                             \
    using Impl::Reducer<Name, value_type, Space>::Reducer;                                      \
    void init(value_type& value) const {                                                        \
      value = {reduction_identity<Scalar>::identity(), reduction_identity<Index>::min()};       \
    }                                                                                           \
    void join(value_type& into, value_type const& from) const {                                 \
      Impl::keep_better(into.val, into.loc, from.val, from.loc, from.val beats into.val,        \
                        lowest_place);                                                          \
    }                                                                                           \
  };

LOCKSTEP_LOCATING_REDUCER(MinLoc, min, <, false)
LOCKSTEP_LOCATING_REDUCER(MaxLoc, max, >, false)
LOCKSTEP_LOCATING_REDUCER(MinFirstLoc, min, <, true)
LOCKSTEP_LOCATING_REDUCER(MaxFirstLoc, max, >, true)
#undef LOCKSTEP_LOCATING_REDUCER

template <class Scalar, class Space = HostSpace>
struct MinMax : Impl::Reducer<MinMax<Scalar, Space>, MinMaxScalar<Scalar>, Space> {
  using value_type = MinMaxScalar<Scalar>;
  using Impl::Reducer<MinMax, value_type, Space>::Reducer;
  void init(value_type& value) const {
    value = {reduction_identity<Scalar>::min(), reduction_identity<Scalar>::max()};
  }
  void join(value_type& into, value_type const& from) const {
    if (from.min_val < into.min_val) into.min_val = from.min_val;
    if (from.max_val > into.max_val) into.max_val = from.max_val;
  }
};

template <class Scalar, class Index, class Space = HostSpace>
struct MinMaxLoc
    : Impl::Reducer<MinMaxLoc<Scalar, Index, Space>, MinMaxLocScalar<Scalar, Index>, Space> {
  using value_type = MinMaxLocScalar<Scalar, Index>;
  using Impl::Reducer<MinMaxLoc, value_type, Space>::Reducer;
  void init(value_type& value) const {
    value = {reduction_identity<Scalar>::min(), reduction_identity<Scalar>::max(),
             reduction_identity<Index>::min(), reduction_identity<Index>::min()};
  }
  void join(value_type& into, value_type const& from) const {
    Impl::keep_better(into.min_val, into.min_loc, from.min_val, from.min_loc,
                      from.min_val < into.min_val, false);
    Impl::keep_better(into.max_val, into.max_loc, from.max_val, from.max_loc,
                      from.max_val > into.max_val, false);
  }
};

template <class Index, class Space = HostSpace>
struct FirstLoc : Impl::Reducer<FirstLoc<Index, Space>, FirstLocScalar<Index>, Space> {
  using value_type = FirstLocScalar<Index>;
  using Impl::Reducer<FirstLoc, value_type, Space>::Reducer;
  void init(value_type& value) const { value = {reduction_identity<Index>::min()}; }
  void join(value_type& into, value_type const& from) const {
    if (from.min_loc_true < into.min_loc_true) into = from;
  }
};

template <class Index, class Space = HostSpace>
struct LastLoc : Impl::Reducer<LastLoc<Index, Space>, LastLocScalar<Index>, Space> {
  using value_type = LastLocScalar<Index>;
  using Impl::Reducer<LastLoc, value_type, Space>::Reducer;
  void init(value_type& value) const { value = {reduction_identity<Index>::max()}; }
  void join(value_type& into, value_type const& from) const {
    if (from.max_loc_true > into.max_loc_true) into = from;
  }
};

namespace Impl {

struct NoTag {};

// Uses the init, join and final of `Object` where it has them, and otherwise makes a sum. `Value`
// is an array of unknown bound for a functor with a value_count.
template <class Value, class Object, class Tag = NoTag>
struct Combining {
  using Element = std::remove_extent_t<Value>;
  static constexpr bool is_array = std::is_array_v<Value>;

  LOCKSTEP_UNSEEN static decltype(auto) argument(void const* value) noexcept {
    auto* const elements = static_cast<Element*>(const_cast<void*>(value));
    if constexpr (is_array) {
      return +elements;
    } else {
      return *elements;
    }
  }

  LOCKSTEP_UNSEEN static std::size_t count([[maybe_unused]] Object const& object) noexcept {
    if constexpr (is_array) return object.value_count;
    return 1;
  }

  LOCKSTEP_UNSEEN static void init(void const* erased, void* value) {
    auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.init(Tag{}, argument(value)); }) {
      object.init(Tag{}, argument(value));
    } else if constexpr (requires { object.init(argument(value)); }) {
      if constexpr (!is_array) new (value) Element;
      object.init(argument(value));
    } else {
      for (std::size_t k = 0; k < count(object); ++k) {
        new (static_cast<Element*>(value) + k) Element();
      }
    }
  }

  LOCKSTEP_UNSEEN static void join(void const* erased, void* into, void const* from) {
    auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.join(Tag{}, argument(into), argument(from)); }) {
      object.join(Tag{}, argument(into), argument(from));
    } else if constexpr (requires { object.join(argument(into), argument(from)); }) {
      object.join(argument(into), argument(from));
    } else {
      for (std::size_t k = 0; k < count(object); ++k) {
        static_cast<Element*>(into)[k] += static_cast<Element const*>(from)[k];
      }
    }
  }

  static void finish(void const* erased, [[maybe_unused]] void* value) {
    [[maybe_unused]] auto const& object = *static_cast<Object const*>(erased);
    if constexpr (requires { object.final(Tag{}, argument(value)); }) {
      object.final(Tag{}, argument(value));
    } else if constexpr (requires { object.final(argument(value)); }) {
      object.final(argument(value));
    }
  }

  LOCKSTEP_UNSEEN static model::Reduction describe(Object const& object, void* result = nullptr,
                                                   bool into_view = false) noexcept {
    return {&object, sizeof(Element) * count(object), init, join, finish, result, into_view};
  }
};

// The last argument of a parallel_reduce: a scalar, an array, a View or a reducer.
template <class Result, class Functor, class Tag>
struct Outcome {
  static auto value_type() {
    if constexpr (requires { requires std::is_array_v<typename Functor::value_type>; }) {
      return std::type_identity<typename Functor::value_type>{};
    } else if constexpr (is_view_v<Result>) {
      return std::type_identity<typename Result::value_type>{};
    } else {
      return std::type_identity<Result>{};
    }
  }
  using Combine = Combining<typename decltype(value_type())::type, Functor, Tag>;

  static model::Reduction describe(Functor const& functor, Result const& result) {
    if constexpr (is_view_v<Result>) {
      return Combine::describe(functor, result.data(), true);
    } else if constexpr (std::is_pointer_v<Result>) {
      return Combine::describe(functor, result);
    } else {
      return Combine::describe(functor, const_cast<Result*>(&result));
    }
  }
};

template <class Result, class Functor, class Tag>
requires is_reducer_v<Result>
struct Outcome<Result, Functor, Tag> {
  using Combine = Combining<typename Result::value_type, Result>;

  static model::Reduction describe(Functor const&, Result const& reducer) {
    bool into_view = false;
    if constexpr (requires { reducer.references_scalar(); }) {
      into_view = !reducer.references_scalar();
    }
    return Combine::describe(reducer, reducer.view().data(), into_view);
  }
};

template <class Class, class Index, class Value>
Value scanned_by(void (Class::*)(Index, Value&, bool) const);
template <class Class, class Tag, class Index, class Value>
Value scanned_by(void (Class::*)(Tag, Index, Value&, bool) const);

template <class Functor>
struct ScanValue {
  using type = decltype(scanned_by(&Functor::operator()));
};
template <class Functor>
requires requires { typename Functor::value_type; }
struct ScanValue<Functor> {
  using type = typename Functor::value_type;
};

}  // namespace Impl
}  // namespace Kokkos
