// Mistakes made through Kokkos's algorithms, containers and SIMD types.
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_SIMD.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "mistakes.hpp"

namespace KE = Kokkos::Experimental;

MISTAKE(race_in_for_each, race, "total") {
  Kokkos::View<int> const total("total");
  KE::for_each(
      Kokkos::DefaultExecutionSpace(), counting(4096), KOKKOS_LAMBDA(int value) {
        total() += value;  // here
      });
  return on_host(total)() == 4096 * 4095 / 2;
}

MISTAKE(host_reads_through_iterator, host_reads_device, "counting") {
  auto const x = counting(8);
  return *KE::max_element(Kokkos::DefaultExecutionSpace(), x) == 7;  // here
}

MISTAKE(race_on_value_of_map, race, "UnorderedMap values") {
  Kokkos::UnorderedMap<int, int> const map(512);
  Kokkos::parallel_for(
      "count", 256, KOKKOS_LAMBDA(int i) {
        map.value_at(map.insert(i % 2, 0).index()) += 1;  // here
      });
  return map.size() == 2;
}

MISTAKE(index_before_offset, out_of_bounds, "shifted") {
  KE::OffsetView<int*> const shifted("shifted", {1, 8});
  Kokkos::parallel_for(
      "fill", 8, KOKKOS_LAMBDA(int i) {
        shifted(i) = 1;  // here
      });
  return values_of(shifted.view()).back() == 1;
}

MISTAKE(simd_load_past_the_end, out_of_bounds, "tail") {
  using Floats = KE::simd<float>;
  Kokkos::View<float*, Kokkos::HostSpace> const tail("tail", Floats::size() + 1);
  auto const last = KE::simd_unchecked_load<Floats>(&tail(Floats::size()));  // here
  return last[0] == 0;
}
