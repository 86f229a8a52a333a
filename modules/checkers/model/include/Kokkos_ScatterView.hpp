// ScatterView as it is on a GPU: one copy of the data, updated with atomics.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos::Experimental {

struct ScatterNonDuplicated {};
struct ScatterAtomic {};
struct ScatterNonAtomic {};

#define LOCKSTEP_SCATTER_OPERATION(Name, identity, atomic, result)                  \
  struct Name {                                                                     \
    template <class T>                                                              \
    static T start() {                                                              \
      return reduction_identity<T>::identity();                                     \
    }                                                                               \
    template <class T>                                                              \
    KOKKOS_INLINE_FUNCTION static void update(ScatterAtomic, T* into, T value) {    \
      atomic(into, value);                                                          \
    }                                                                               \
    template <class T>                                                              \
    KOKKOS_INLINE_FUNCTION static void update(ScatterNonAtomic, T* into, T value) { \
      *into = result;                                                               \
    }                                                                               \
  };
// clang-format off
LOCKSTEP_SCATTER_OPERATION(ScatterSum, sum, atomic_add, *into + value)
LOCKSTEP_SCATTER_OPERATION(ScatterProd, prod, atomic_mul, *into * value)
LOCKSTEP_SCATTER_OPERATION(ScatterMin, min, atomic_min, Kokkos::min(*into, value))
LOCKSTEP_SCATTER_OPERATION(ScatterMax, max, atomic_max, Kokkos::max(*into, value))
// clang-format on
#undef LOCKSTEP_SCATTER_OPERATION

template <class T, class Operation, class Contribution>
struct ScatterValue {
  KOKKOS_INLINE_FUNCTION void update(T value) const {
    Operation::update(Contribution{}, element, value);
  }
  KOKKOS_INLINE_FUNCTION void operator+=(T value) const { update(value); }
  KOKKOS_INLINE_FUNCTION void operator-=(T value) const { update(-value); }
  KOKKOS_INLINE_FUNCTION void operator*=(T value) const { update(value); }
  KOKKOS_INLINE_FUNCTION void operator++() const { update(1); }
  KOKKOS_INLINE_FUNCTION void operator--() const { update(-1); }
  KOKKOS_INLINE_FUNCTION void operator++(int) const { update(1); }
  KOKKOS_INLINE_FUNCTION void operator--(int) const { update(-1); }

  T* element;
};

template <class Data, class Layout = DefaultExecutionSpace::array_layout,
          class Space = DefaultExecutionSpace, class Operation = ScatterSum,
          class Duplication = ScatterNonDuplicated, class Contribution = ScatterAtomic>
class ScatterView {
 public:
  using original_view_type = View<Data, Layout, Space>;
  using original_value_type = typename original_view_type::value_type;
  using execution_space = typename Space::execution_space;

  template <class How>
  struct Access {
    template <class... Indices>
    LOCKSTEP_UNCOUNTED_FUNCTION ScatterValue<original_value_type, Operation, How> operator()(
        Indices... indices) const {
      return {&(*view)(indices...)};
    }
    KOKKOS_INLINE_FUNCTION auto operator[](std::size_t index) const { return (*this)(index); }

    original_view_type const* view;
  };

  ScatterView() = default;
  template <class... Properties>
  ScatterView(View<Properties...> const& original) : view_(original) {}
  template <class... Properties>
  ScatterView(execution_space const&, View<Properties...> const& original) : view_(original) {}
  template <class How, Kokkos::Impl::Index... Sizes>
  requires(sizeof...(Sizes) > 0) ScatterView(How const& how, Sizes... extents)
      : view_(how, extents...) {
    if constexpr (!std::is_same_v<Operation, ScatterSum>) reset();
  }
  template <class OtherSpace>
  ScatterView(
      ScatterView<Data, Layout, OtherSpace, Operation, Duplication, Contribution> const& other)
      : view_(other.subview()) {}

  template <class How = Contribution>
  LOCKSTEP_UNCOUNTED_FUNCTION Access<How> access() const {
    return {&view_};
  }
  original_view_type subview() const { return view_; }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return view_.is_allocated(); }

  void reset(execution_space const& space = {}) {
    deep_copy(space, view_, Operation::template start<original_value_type>());
  }
  template <class... Properties>
  void reset_except(View<Properties...> const& kept) {
    if (kept.data() != view_.data()) reset();
  }

  template <class... Properties>
  void contribute_into(execution_space const& space, View<Properties...> const& total) const {
    if (total.data() == view_.data()) return;
    auto* const into = total.data();
    auto const* const from = view_.data();
    parallel_for(
        "Kokkos::ScatterView::ReduceDuplicates", RangePolicy(space, 0, view_.size()),
        KOKKOS_LAMBDA(std::size_t i) { Operation::update(ScatterNonAtomic{}, into + i, from[i]); });
  }
  template <class... Properties>
  void contribute_into(View<Properties...> const& total) const {
    contribute_into(execution_space(), total);
  }

 private:
  original_view_type view_;
};

template <class Operation = ScatterSum, class Duplication = ScatterNonDuplicated,
          class Contribution = ScatterAtomic, class Data, class... Properties>
auto create_scatter_view(View<Data, Properties...> const& original) {
  using Original = View<Data, Properties...>;
  return ScatterView<Data, typename Original::array_layout, typename Original::device_type,
                     Operation, Duplication, Contribution>(original);
}

template <class Operation, class... Properties>
auto create_scatter_view(Operation, View<Properties...> const& original) {
  return create_scatter_view<Operation>(original);
}

template <class Total, class... Properties>
void contribute(Total const& total, ScatterView<Properties...> const& parts) {
  parts.contribute_into(total);
}

template <class Space, class Total, class... Properties>
void contribute(Space const& space, Total const& total, ScatterView<Properties...> const& parts) {
  parts.contribute_into(space, total);
}

}  // namespace Kokkos::Experimental
