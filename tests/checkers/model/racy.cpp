// Every assertion here holds, so only the model's finding can fail this program's test.
#include <Kokkos_Core.hpp>

#include "harness/catch.hpp"

TEST_CASE("A race that gives the right value") {
  Kokkos::View<int> const flag("flag");
  Kokkos::parallel_for(
      "race", 64, KOKKOS_LAMBDA(int i) { flag() += i == 0 ? 1 : 0; });
  int value = 0;
  Kokkos::deep_copy(value, flag);
  CHECK(value <= 1);
}
