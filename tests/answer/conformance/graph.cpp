#include <Kokkos_Graph.hpp>

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

namespace {

template <class Node>
void add_diamond(Node const& root, Kokkos::View<int*> const& x, Kokkos::View<int*> const& y,
                 Kokkos::View<int> const& total) {
  auto const left = root.then_parallel_for(
      "left", x.extent(0), KOKKOS_LAMBDA(int i) { x(i) += 1; });
  auto const right = root.then_parallel_for(
      Kokkos::RangePolicy<>(0, y.extent(0)), KOKKOS_LAMBDA(int i) { y(i) += i; });
  Kokkos::Experimental::when_all(left, right)
      .then_parallel_reduce(
          "dot", Kokkos::RangePolicy<>(0, x.extent(0)),
          KOKKOS_LAMBDA(int i, int& sum) { sum += x(i) * y(i); }, total)
      .then(
          "negate", KOKKOS_LAMBDA() { total() = -total(); });
}

}  // namespace

TEST_CASE("a graph runs its nodes after their predecessors, each time that it is submitted") {
  Kokkos::View<int*> const x("x", 4);
  Kokkos::View<int*> const y("y", 4);
  Kokkos::View<int> const total("total");
  auto const graph =
      Kokkos::Experimental::create_graph([&](auto const& root) { add_diamond(root, x, y, total); });
  CHECK(values_of(x) == std::vector{0, 0, 0, 0});
  graph.submit();
  graph.submit(Kokkos::DefaultExecutionSpace());
  CHECK(values_of(total) == std::vector{-24});
}
