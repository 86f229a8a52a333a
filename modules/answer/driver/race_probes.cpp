// The two programs on which the tsan preset proves itself.
#include "driver/driver.hpp"

namespace {

constexpr int probe_size = 1024;

void update_one_total_from_every_thread() {
  Kokkos::View<int*> const totals("probe::totals", 2);
  Kokkos::parallel_for(
      "probe::racy", probe_size, KOKKOS_LAMBDA(int i) { totals(i % 2) += i; });
}

// Each thread reads what another wrote, and only OpenMP's own synchronisation lies between.
int read_what_other_threads_wrote() {
  Kokkos::View<int*> const values("probe::values", probe_size);
  Kokkos::parallel_for(
      "probe::write", probe_size, KOKKOS_LAMBDA(int i) { values(i) = i; });
  int total = 0;
  Kokkos::parallel_reduce(
      "probe::read", probe_size,
      KOKKOS_LAMBDA(int i, int& sum) { sum += values(probe_size - 1 - i); }, total);
  return total;
}

}  // namespace

DRIVER_ENTRY(racy_probe) { call.run(update_one_total_from_every_thread); }
DRIVER_ENTRY(clean_probe) { call.reply("total", call.run(read_what_other_threads_wrote)); }
