// The kernels that measure this machine's ceilings. Every driver has them, so that an answer is
// compared with a ceiling from the same build, threads and minute.
#include <cstdint>

#include "driver/driver.hpp"
#include "driver/multiply_add.hpp"

namespace {

using Space = Kokkos::DefaultExecutionSpace;

struct Triad {
  Kokkos::View<double*> a, b, c;
  KOKKOS_FUNCTION void operator()(std::int64_t i) const { a(i) = b(i) + 0.5 * c(i); }
};

}  // namespace

// Moves about "bytes" bytes in a(i) = b(i) + s * c(i), and replies with the exact number.
DRIVER_ENTRY(machine_bandwidth) {
  auto const n = static_cast<std::int64_t>(call.scalar<double>("bytes") / (3 * sizeof(double)));
  Kokkos::View<double*> const a("a", n);
  Kokkos::View<double*> const b("b", n);
  Kokkos::View<double*> const c("c", n);
  Kokkos::RangePolicy<Kokkos::IndexType<std::int64_t>> const all(0, n);
  Kokkos::parallel_for(
      "machine::fill", all, KOKKOS_LAMBDA(std::int64_t i) {
        a(i) = 1;
        b(i) = static_cast<double>(i);
        c(i) = static_cast<double>(n - i);
      });
  call.run([&] { Kokkos::parallel_for("machine::triad", all, Triad{a, b, c}); });
  call.reply("work", static_cast<double>(n) * 3 * sizeof(double));
}

// Does about "flops" single-precision operations in registers, and replies with the exact number.
DRIVER_ENTRY(machine_flops) {
  lockstep::machine::MultiplyAdds const probe(Space().concurrency(), call.scalar<double>("flops"));
  call.run([&] { probe.launch(); });
  call.reply("work", probe.flops());
}
