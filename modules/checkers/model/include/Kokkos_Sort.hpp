// The forms of Kokkos::sort that take no comparison.
#pragma once

#include <Kokkos_Core.hpp>

#include "kokkos_api/sort.hpp"
#include "model/api/bin_sort.hpp"

namespace Kokkos {

template <class Space, class... Properties>
requires is_execution_space_v<Space>
void sort(Space const& space, View<Properties...> const& keys) {
  Kokkos::sort(space, keys, Impl::Less{});
}

template <class... Properties>
void sort(View<Properties...> const& keys) {
  Kokkos::sort(keys, Impl::Less{});
}

template <class... Properties>
void sort(View<Properties...> const& keys, std::size_t begin, std::size_t end) {
  Kokkos::sort(subview(keys, Kokkos::make_pair(begin, end)));
}

}  // namespace Kokkos
