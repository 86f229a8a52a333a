#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

inline Kokkos::View<int*> on_device(std::vector<int> const& values) {
  Kokkos::View<int*> const view("values", values.size());
  Kokkos::deep_copy(view,
                    Kokkos::View<int const*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}
