// A View whose indices need not start at 0.
#pragma once

#include <Kokkos_Core.hpp>
#include <initializer_list>

namespace Kokkos {
namespace Experimental {

using index_list_type = std::initializer_list<std::int64_t>;
template <class Integer>
using IndexRange = Array<Integer, 2>;

template <class Data, class... Properties>
class OffsetView : public ViewTraits<Data, Properties...> {
 public:
  using traits = ViewTraits<Data, Properties...>;
  using view_type = View<Data, Properties...>;
  using pointer_type = typename view_type::pointer_type;
  using reference_type = typename view_type::reference_type;
  using begins_type = Array<std::int64_t, view_type::rank()>;
  using const_type = OffsetView<typename traits::const_data_type, Properties...>;
  using host_mirror_type =
      OffsetView<typename traits::non_const_data_type, typename traits::array_layout,
                 typename traits::host_mirror_space>;

 private:
  // The first and the last index of a dimension.
  struct Range {
    Range() = default;
    template <class First, class Last>
    Range(First first_index, Last last_index) : first(first_index), size(last_index - first + 1) {}
    template <class Pair>
    requires requires(Pair pair) { pair.second; }
    Range(Pair const& pair) : Range(pair.first, pair.second) {}

    std::int64_t first = 0;
    std::int64_t size = 0;
  };
  static constexpr auto dimensions = std::make_index_sequence<view_type::rank_dynamic()>{};

 public:
  OffsetView() = default;

  template <class Label>
  requires(!is_view_v<Label> && !std::is_same_v<Label, pointer_type>) explicit OffsetView(
      Label const& label, Range r0, Range r1 = {}, Range r2 = {}, Range r3 = {}, Range r4 = {},
      Range r5 = {}, Range r6 = {}, Range r7 = {}) {
    Range const ranges[] = {r0, r1, r2, r3, r4, r5, r6, r7};
    [&]<std::size_t... K>(std::index_sequence<K...>) {
      view_ = view_type(label, ranges[K].size...);
      begins_ = {ranges[K].first...};
    }
    (dimensions);
  }

  template <class Label>
  explicit OffsetView(Label const& label, typename traits::array_layout const& layout,
                      begins_type const& begins)
      : view_(label, layout), begins_(begins) {}

  template <class... Others>
  KOKKOS_INLINE_FUNCTION OffsetView(View<Others...> const& view, begins_type const& begins = {})
      : view_(view), begins_(begins) {}
  template <class... Others>
  KOKKOS_INLINE_FUNCTION OffsetView(OffsetView<Others...> const& other)
      : view_(other.view()), begins_(other.begins()) {}

  KOKKOS_INLINE_FUNCTION OffsetView(pointer_type data, begins_type const& begins,
                                    begins_type const& ends)
      : begins_(begins) {
    [&]<std::size_t... K>(std::index_sequence<K...>) {
      view_ = view_type(data, (ends[K] - begins[K])...);
    }
    (dimensions);
  }

  template <class... Indices>
  LOCKSTEP_UNCOUNTED_FUNCTION reference_type operator()(Indices... indices) const {
    return at(std::index_sequence_for<Indices...>{}, indices...);
  }
  KOKKOS_INLINE_FUNCTION reference_type operator[](std::int64_t index) const {
    return (*this)(index);
  }

  KOKKOS_INLINE_FUNCTION view_type const& view() const { return view_; }
  KOKKOS_INLINE_FUNCTION begins_type begins() const { return begins_; }
  KOKKOS_INLINE_FUNCTION std::int64_t begin(std::size_t dimension) const {
    return begins_[dimension];
  }
  KOKKOS_INLINE_FUNCTION std::int64_t end(std::size_t dimension) const {
    return begin(dimension) + extent_int(dimension);
  }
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
  KOKKOS_INLINE_FUNCTION pointer_type data() const { return view_.data(); }
  KOKKOS_INLINE_FUNCTION bool is_allocated() const { return view_.is_allocated(); }
  KOKKOS_INLINE_FUNCTION auto layout() const { return view_.layout(); }
  std::string label() const { return view_.label(); }

 private:
  template <std::size_t... K, class... Indices>
  LOCKSTEP_UNCOUNTED_FUNCTION reference_type at(std::index_sequence<K...>,
                                                Indices... indices) const {
    return view_((static_cast<std::int64_t>(indices) - begins_[K])...);
  }

  view_type view_;
  begins_type begins_{};
};

}  // namespace Experimental

namespace Impl {
template <class... Properties>
KOKKOS_INLINE_FUNCTION auto with_offsets(
    View<Properties...> const& view,
    Array<std::int64_t, View<Properties...>::rank()> const& begins) {
  return Experimental::OffsetView<Properties...>(view, begins);
}
}  // namespace Impl

template <class... To, class From>
requires(!is_view_v<From>) void deep_copy(Experimental::OffsetView<To...> const& to,
                                          From const& from) {
  if constexpr (requires { from.view(); }) {
    deep_copy(to.view(), from.view());
  } else {
    deep_copy(to.view(), from);
  }
}
template <class... To, class... From>
void deep_copy(Experimental::OffsetView<To...> const& to, View<From...> const& from) {
  deep_copy(to.view(), from);
}
template <class... To, class... From>
void deep_copy(View<To...> const& to, Experimental::OffsetView<From...> const& from) {
  deep_copy(to, from.view());
}

#define LOCKSTEP_MIRROR(name)                                                            \
  template <class... Properties>                                                         \
  auto name(Experimental::OffsetView<Properties...> const& view) {                       \
    return Impl::with_offsets(name(view.view()), view.begins());                         \
  }                                                                                      \
  template <class Option, class... Properties>                                           \
  auto name(Option const& option, Experimental::OffsetView<Properties...> const& view) { \
    return Impl::with_offsets(name(option, view.view()), view.begins());                 \
  }
LOCKSTEP_MIRROR(create_mirror)
LOCKSTEP_MIRROR(create_mirror_view)
#undef LOCKSTEP_MIRROR

template <class Option, class... Properties>
auto create_mirror_view_and_copy(Option const& option,
                                 Experimental::OffsetView<Properties...> const& view) {
  return Impl::with_offsets(create_mirror_view_and_copy(option, view.view()), view.begins());
}

}  // namespace Kokkos
