#include <algorithm>

#include "bench/on_cpu.hpp"
#include "kernels/ours.hpp"
#include "warp/warp.hpp"

namespace lockstep::bench::ours {

void triad(Kokkos::View<double*> a, Kokkos::View<double const*> b, double scale,
           Kokkos::View<double const*> c) {
  Index const n = a.extent(0);
  if (warp::on_gpu) {
    // The plain loop already keeps a GPU's memory busy.
    Kokkos::parallel_for(
        "triad", Kokkos::RangePolicy<Kokkos::IndexType<Index>>(0, n),
        KOKKOS_LAMBDA(Index i) { a(i) = b(i) + scale * c(i); });
    return;
  }
  constexpr Index piece = 1 << 14;
  bool const streaming = warp::worth_streaming(3 * sizeof(double) * n);
  Kokkos::parallel_for("triad", pieces_on_cpu((n + piece - 1) / piece), [=](Index p) {
    tabulate(
        a.data(), p * piece, std::min(n, (p + 1) * piece), streaming,
        [scale, x = b.data(), y = c.data()](Index i) { return x[i] + scale * y[i]; }, [](Index) {});
    warp::finish_streaming();
  });
}

}  // namespace lockstep::bench::ours
