// What every reducer has: the place of its result.
#pragma once

#include <type_traits>

#include "kokkos_api/uncounted.hpp"

namespace Kokkos::Impl {

template <class Self, class Value, class Space>
class Reducer {
 public:
  using reducer = Self;
  using value_type = std::remove_cv_t<Value>;
  using result_view_type = View<value_type, Space>;

  LOCKSTEP_UNCOUNTED_FUNCTION Reducer(value_type& result) noexcept
      : result_(&result), scalar_(true) {}
  template <class... Properties>
  KOKKOS_INLINE_FUNCTION Reducer(View<Properties...> const& result)
      : result_(result.data()), scalar_(false) {}

  LOCKSTEP_UNCOUNTED_FUNCTION value_type& reference() const noexcept { return *result_; }
  KOKKOS_INLINE_FUNCTION result_view_type view() const { return result_view_type(result_); }
  KOKKOS_INLINE_FUNCTION bool references_scalar() const { return scalar_; }

 private:
  value_type* result_;
  bool scalar_;
};

}  // namespace Kokkos::Impl
