#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

template <class T>
Kokkos::View<T*> on_device(std::vector<T> const& values) {
  Kokkos::View<T*> const view("values", values.size());
  Kokkos::deep_copy(view, Kokkos::View<T const*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}
