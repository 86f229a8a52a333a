// stencil: a five-point heat step on a square plate of doubles, against the triad's bandwidth.
#include "harness/triad_peer.hpp"
#include "kernels/ours.hpp"

namespace lockstep::bench::stencil_kernel {
namespace {

using Plate = Kokkos::View<double**, Kokkos::LayoutRight>;

void draw_plate(Kokkos::View<double*> in, Kokkos::View<double*> out, std::uint64_t seed) {
  Kokkos::parallel_for(
      "stencil::draw", Range(0, in.extent(0)), KOKKOS_LAMBDA(Index k) {
        in(k) = static_cast<double>(whole_number(seed, k));
        out(k) = 0.1;  // Every right result is a whole number of eighths.
      });
}

bool is_heated(Kokkos::View<double*> out, Index side, std::uint64_t seed) {
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "stencil::check", Range(0, side * side),
      KOKKOS_LAMBDA(Index k, Index & count) {
        Index const j = k % side;
        Index eighths = 8 * whole_number(seed, k);
        if (k >= side && k < side * (side - 1) && j > 0 && j < side - 1) {
          eighths = eighths / 2 + whole_number(seed, k - side) + whole_number(seed, k + side) +
                    whole_number(seed, k - 1) + whole_number(seed, k + 1);
        }
        count += 8 * out(k) == static_cast<double>(eighths) ? 0 : 1;
      },
      wrong);
  return wrong == 0;
}

void compare_stencil(Index size) {
  Index const side = side_of_square(size > 0 ? size : beyond_the_caches());
  auto const cells = static_cast<double>(side * side);
  require_memory(2 * sizeof(double) * cells + bytes_of_triad_beside(2 * sizeof(double) * cells));
  auto const in = allocate<double>("in", side * side);
  auto const out = allocate<double>("out", side * side);
  std::uint64_t drawn = 0;
  compare_against_triad(
      {.input = "square",
       .size = side * side,
       .roof = Roof::memory,
       .work = 2 * sizeof(double) * cells,
       .least_ratio = on_gpu ? 0.85 : 0.8,
       .flops = 6 * cells,
       .input_bytes = sizeof(double) * cells,
       .prepare = [&](std::uint64_t seed) { draw_plate(in, out, drawn = seed); },
       .is_right = [&] { return is_heated(out, side, drawn); },
       .ours =
           [&] { ours::stencil(Plate(in.data(), side, side), Plate(out.data(), side, side)); }});
}

Kernel const kernel(compare_stencil);

}  // namespace
}  // namespace lockstep::bench::stencil_kernel
