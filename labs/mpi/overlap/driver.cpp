#include "driver/driver.hpp"

#include <vector>

#include "comm/comm.hpp"
#include "overlap.hpp"

namespace {

// Heat flows up and down only, which keeps the kernel short and the messages the same.
void update_rows(lab::Strip const& u, lab::Strip const& next, int first, int last) {
  int const width = u.extent_int(1);
  Kokkos::parallel_for(
      "overlap::update", (last - first) * width, KOKKOS_LAMBDA(int cell) {
        int const i = first + cell / width;
        int const j = cell % width;
        next(i, j) = (u(i - 1, j) + 2 * u(i, j) + u(i + 1, j)) / 4;
      });
}

}  // namespace

DRIVER_ENTRY(overlap) {
  namespace comm = lockstep::comm;
  auto const u = call.in_out<double**, Kokkos::LayoutRight>("u");
  auto const next = call.in_out<double**, Kokkos::LayoutRight>("next");
  std::vector<int> updates;  // For each: first, last, whether it overlaps, receives pending.
  int waits_when_overlapping = -1;

  auto const update = [&](int first, int last) {
    // Messages that MPI_Test finds finished between two updates have been overlapped too.
    auto const flight = comm::in_flight();
    if (flight.bytes_out >= u.extent(1) * sizeof(double) &&
        flight.receives + flight.collectives > 0) {
      waits_when_overlapping = flight.waits;
    }
    updates.insert(updates.end(),
                   {first, last, int{flight.waits == waits_when_overlapping}, flight.receives});
    if (first >= 1 && first < last && last < u.extent_int(0)) update_rows(u, next, first, last);
  };
  call.run([&] { lab::step(MPI_COMM_WORLD, u, update); });
  call.reply("updates", updates);
}
