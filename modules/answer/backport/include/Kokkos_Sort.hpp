#pragma once

#include <Kokkos_Core.hpp>

#include_next <Kokkos_Sort.hpp>

#if KOKKOS_VERSION < 40000
#include "kokkos_api/sort.hpp"

namespace Kokkos {

template <class Space, class Data, class... Properties>
requires is_execution_space_v<Space>
void sort(Space const& space, View<Data, Properties...> const& values) {
  space.fence();
  if (values.extent(0) > 1) sort(values);
  fence();
}

}  // namespace Kokkos
#endif
