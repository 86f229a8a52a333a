// Sorting with a comparison, and by key. It is a merge sort in kernels, so the model GPU checks and
// counts it like any other work.
#pragma once

#include <Kokkos_Core.hpp>

#include "kokkos_api/library_call.hpp"
#include "kokkos_api/nested_sort.hpp"

namespace Kokkos {
namespace Impl {

// Merges neighbouring sorted runs. Each key moves on by as many places as there are keys before it
// in the other run.
template <class Runs, class Compare, class Move>
struct MergeRuns {
  KOKKOS_INLINE_FUNCTION void operator()(std::size_t i) const {
    std::size_t const n = runs.extent(0);
    bool const in_first = i / width % 2 == 0;
    std::size_t const other = Kokkos::min((i / width ^ 1U) * width, n);
    std::size_t low = other;
    std::size_t high = Kokkos::min(other + width, n);
    auto const key = runs(i);
    while (low < high) {
      std::size_t const middle = (low + high) / 2;
      if (in_first ? less(runs(middle), key) : !less(key, runs(middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    move(i / (2 * width) * 2 * width + i % width + (low - other), i);
  }

  Runs runs;
  std::size_t width;
  Compare less;
  Move move;
};

// A View that is being sorted, and its elements as they were before the current pass.
template <class Space, class Sorted>
struct SortBuffer {
  explicit SortBuffer(Sorted const& view)
      : sorted(view), before(view_alloc(WithoutInitializing, "Kokkos::sort"), view.extent(0)) {}
  void refresh(Space const& space) const { deep_copy(space, before, sorted); }
  KOKKOS_INLINE_FUNCTION void operator()(std::size_t to, std::size_t from) const {
    sorted(to) = before(from);
  }

  Sorted sorted;
  View<typename Sorted::value_type*, typename Sorted::device_type> before;
};

template <class Keys, class Values>
struct SortBuffers : Keys {
  template <class Space>
  void refresh(Space const& space) const {
    Keys::refresh(space);
    values.refresh(space);
  }
  KOKKOS_INLINE_FUNCTION void operator()(std::size_t to, std::size_t from) const {
    Keys::operator()(to, from);
    values(to, from);
  }

  Values values;
};

template <class Space, class Buffer, class Compare>
void merge_sort(Space const& space, Buffer const& buffer, Compare const& less) {
  require_access<Space, decltype(buffer.sorted)>();
  note_library_call("sort");
  std::size_t const n = buffer.sorted.extent(0);
  for (std::size_t width = 1; width < n; width *= 2) {
    buffer.refresh(space);
    parallel_for(
        "Kokkos::sort", RangePolicy<Space>(space, 0, n),
        MergeRuns<decltype(buffer.before), Compare, Buffer>{buffer.before, width, less, buffer});
  }
}

}  // namespace Impl

template <class Space, class Data, class... Properties, class Compare>
requires is_execution_space_v<Space>
void sort(Space const& space, View<Data, Properties...> const& keys, Compare const& less) {
  Impl::merge_sort(space, Impl::SortBuffer<Space, View<Data, Properties...>>(keys), less);
}

template <class Data, class... Properties, class Compare>
requires(!std::is_same_v<Compare, bool>) void sort(View<Data, Properties...> const& keys,
                                                   Compare const& less) {
  fence();
  Kokkos::sort(typename View<Data, Properties...>::execution_space(), keys, less);
  fence();
}

template <class Space, class Keys>
requires is_execution_space_v<Space>
void sort(Space const& space, Keys const& keys, std::size_t begin, std::size_t end) {
  Kokkos::sort(space, subview(keys, Kokkos::make_pair(begin, end)), Impl::Less{});
}

namespace Experimental {

template <class Space, class Keys, class Values, class Compare = Kokkos::Impl::Less>
void sort_by_key(Space const& space, Keys const& keys, Values const& values,
                 Compare const& less = {}) {
  if (keys.extent(0) != values.extent(0))
    Kokkos::abort("sort_by_key needs as many values as keys.");
  using KeyBuffer = Kokkos::Impl::SortBuffer<Space, Keys>;
  using ValueBuffer = Kokkos::Impl::SortBuffer<Space, Values>;
  Kokkos::Impl::merge_sort(
      space,
      Kokkos::Impl::SortBuffers<KeyBuffer, ValueBuffer>{KeyBuffer(keys), ValueBuffer(values)},
      less);
}

}  // namespace Experimental
}  // namespace Kokkos
