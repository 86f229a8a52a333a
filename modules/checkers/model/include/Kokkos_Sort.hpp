// Kokkos::sort, as a merge sort in kernels, so that it is checked and counted like any other work.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos {

template <class Space, class... Properties, class Less = std::less<>>
requires is_execution_space_v<Space>
void sort(Space const& space, View<Properties...> const& keys, Less less = {}) {
  Impl::model::count_library_call("sort");
  auto const n = keys.extent(0);
  View<typename View<Properties...>::value_type*, Space> const runs(
      view_alloc(WithoutInitializing, "Kokkos::sort"), n);
  for (std::size_t width = 1; width < n; width *= 2) {
    deep_copy(space, runs, keys);
    // Each key moves on by as many places as there are keys before it in the neighbouring run.
    parallel_for(
        "Kokkos::sort", RangePolicy(space, 0, n), KOKKOS_LAMBDA(std::size_t i) {
          auto const* const first = runs.data() + std::min((i / width ^ 1U) * width, n);
          auto const* const last = std::min<decltype(first)>(first + width, runs.data() + n);
          auto const* const place = i / width % 2 == 0
                                        ? std::lower_bound(first, last, runs(i), less)
                                        : std::upper_bound(first, last, runs(i), less);
          keys(i / (2 * width) * 2 * width + i % width + (place - first)) = runs(i);
        });
  }
}

template <class... Properties, class Less = std::less<>>
void sort(View<Properties...> const& keys, Less less = {}) {
  sort(typename View<Properties...>::execution_space(), keys, less);
}

}  // namespace Kokkos
