// A View whose rank is chosen at run time. It holds a View of rank 7, with extents of 1 at the end.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos {

template <class T, class... Properties>
class DynRankView : public ViewTraits<T*******, Properties...> {
  static constexpr unsigned most_dimensions = 7;

 public:
  using view_type = View<T*******, Properties...>;
  using traits = typename view_type::traits;
  using pointer_type = typename view_type::pointer_type;
  using reference_type = typename view_type::reference_type;
  using const_type = DynRankView<T const, Properties...>;
  using host_mirror_type = DynRankView<std::remove_const_t<T>, typename traits::array_layout,
                                       typename traits::host_mirror_space>;

  DynRankView() = default;

  // The source is a label, the result of view_alloc, a pointer or scratch memory.
  template <class Source, Impl::Index... Sizes>
  requires(!is_view_v<Source> &&
           !requires(Source source) { source.DownCast(); }) KOKKOS_INLINE_FUNCTION
      explicit DynRankView(Source const& source, Sizes... extents)
      : view_(source, padded(extents...)), rank_(sizeof...(Sizes)) {}

  template <class... Others>
  KOKKOS_INLINE_FUNCTION DynRankView(DynRankView<Others...> const& other)
      : view_(other.DownCast()), rank_(other.rank()) {}
  template <class... Others>
  KOKKOS_INLINE_FUNCTION DynRankView(View<Others...> const& view, unsigned rank)
      : view_(view), rank_(rank) {}

  template <class... Others>
  KOKKOS_INLINE_FUNCTION DynRankView(View<Others...> const& view) : rank_(View<Others...>::rank()) {
    using Other = View<Others...>;
    using Data = typename Impl::Pointers<T, Other::rank()>::type;
    View<Data, Properties...> const converted = view;
    if (!converted.span_is_contiguous()) Impl::model::decline("a DynRankView of a strided View");
    auto layout = padded();
    for (unsigned k = 0; k < rank_; ++k) {
      layout.dimension[k] = view.extent(k);
    }
    view_ = view_type(view.data(), layout);
    owner_ = view.impl_handle();
  }

  template <Impl::Index... Indices>
  LOCKSTEP_UNCOUNTED_FUNCTION reference_type operator()(Indices... indices) const {
    if (sizeof...(Indices) < rank_)
      Impl::model::fail("out_of_bounds", "A DynRankView is given fewer indices than its rank.");
    return view_.access(indices...);
  }
  template <Impl::Index... Indices>
  KOKKOS_INLINE_FUNCTION reference_type access(Indices... indices) const {
    return view_.access(indices...);
  }
  KOKKOS_INLINE_FUNCTION reference_type operator[](std::size_t index) const {
    return data()[index];
  }

  KOKKOS_INLINE_FUNCTION view_type const& DownCast() const { return view_; }
  KOKKOS_INLINE_FUNCTION unsigned rank() const { return rank_; }
  KOKKOS_INLINE_FUNCTION std::size_t extent(std::size_t dimension) const {
    return view_.extent(dimension);
  }
  KOKKOS_INLINE_FUNCTION int extent_int(std::size_t dimension) const {
    return view_.extent_int(dimension);
  }
  KOKKOS_INLINE_FUNCTION std::size_t stride(std::size_t dimension) const {
    return view_.stride(dimension);
  }
  KOKKOS_INLINE_FUNCTION std::size_t size() const { return view_.size(); }
  KOKKOS_INLINE_FUNCTION std::size_t span() const { return view_.span(); }
  KOKKOS_INLINE_FUNCTION bool span_is_contiguous() const { return view_.span_is_contiguous(); }
  KOKKOS_INLINE_FUNCTION pointer_type data() const { return view_.data(); }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return view_.is_allocated(); }
  std::string label() const { return view_.label(); }

 private:
  template <class... Sizes>
  KOKKOS_INLINE_FUNCTION static auto padded(Sizes... extents) {
    typename traits::array_layout layout(extents...);
    for (unsigned k = sizeof...(Sizes); k < most_dimensions; ++k) {
      layout.dimension[k] = 1;
    }
    return layout;
  }

  view_type view_;
  unsigned rank_ = 0;
  Impl::model::Handle owner_{0, 1, 1};  // Keeps alive the View that this was made from.
};

template <class... Properties>
KOKKOS_INLINE_FUNCTION unsigned rank(DynRankView<Properties...> const& view) {
  return view.rank();
}

namespace Impl {
template <class Data, class... Properties>
auto with_dynamic_rank(View<Data, Properties...> const& view, unsigned rank) {
  return DynRankView<typename View<Data, Properties...>::value_type, Properties...>(view, rank);
}
template <class... Properties>
auto with_dynamic_rank(View<Properties...> const& view) {
  using Source = View<Properties...>;
  return DynRankView<typename Source::value_type, typename Source::array_layout,
                     typename Source::device_type>(view);
}
}  // namespace Impl

template <class... To, class From>
requires(!is_view_v<From>) void deep_copy(DynRankView<To...> const& to, From const& from) {
  if constexpr (requires { from.DownCast(); }) {
    deep_copy(to.DownCast(), from.DownCast());
  } else {
    deep_copy(to.DownCast(), from);
  }
}
template <class... To, class... From>
void deep_copy(DynRankView<To...> const& to, View<From...> const& from) {
  deep_copy(to, Impl::with_dynamic_rank(from));
}
template <class... To, class... From>
void deep_copy(View<To...> const& to, DynRankView<From...> const& from) {
  deep_copy(Impl::with_dynamic_rank(to), from);
}

#define LOCKSTEP_MIRROR(name)                                                   \
  template <class... Properties>                                                \
  auto name(DynRankView<Properties...> const& view) {                           \
    return Impl::with_dynamic_rank(name(view.DownCast()), view.rank());         \
  }                                                                             \
  template <class Option, class... Properties>                                  \
  auto name(Option const& option, DynRankView<Properties...> const& view) {     \
    return Impl::with_dynamic_rank(name(option, view.DownCast()), view.rank()); \
  }
LOCKSTEP_MIRROR(create_mirror)
LOCKSTEP_MIRROR(create_mirror_view)
#undef LOCKSTEP_MIRROR

template <class Option, class... Properties>
auto create_mirror_view_and_copy(Option const& option, DynRankView<Properties...> const& view) {
  return Impl::with_dynamic_rank(create_mirror_view_and_copy(option, view.DownCast()), view.rank());
}

}  // namespace Kokkos
