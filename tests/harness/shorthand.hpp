// Shorthand for tests that run on the model GPU and on real backends alike.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <vector>

using Policy = Kokkos::TeamPolicy<>;
using Team = Policy::member_type;
using ScratchSpace = Kokkos::DefaultExecutionSpace::scratch_memory_space;
template <class Data>
using Scratch = Kokkos::View<Data, Kokkos::LayoutRight, ScratchSpace, Kokkos::MemoryUnmanaged>;

template <class View>
auto on_host(View const& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
}

template <class View>
auto values_of(View const& view) {
  auto const host = on_host(view);
  return std::vector<typename View::non_const_value_type>(host.data(), host.data() + host.size());
}

// 0, 1, 2 and so on.
inline Kokkos::View<int*> counting(int n) {
  Kokkos::View<int*> const view("counting", n);
  Kokkos::parallel_for(
      "count", n, KOKKOS_LAMBDA(int i) { view(i) = i; });
  return view;
}

template <class Function>
auto tabulate(int n, Function const& function) {
  std::vector<decltype(function(0))> values;
  values.reserve(n);
  for (int i = 0; i < n; ++i) {
    values.push_back(function(i));
  }
  return values;
}

// As many threads as wanted on a GPU, and as many as a CPU has, up to that.
inline int team_of(int wanted) {
  return std::min(wanted, Kokkos::DefaultExecutionSpace().concurrency());
}
