// triad: a(i) = b(i) + s * c(i), against the same loop in OpenMP or in CUDA.
#include "harness/triad_peer.hpp"
#include "kernels/ours.hpp"

namespace lockstep::bench::triad_kernel {
namespace {

void compare_triad(Index size) {
  Index const n = size > 0 ? size : beyond_the_caches();
  Triad const arrays(n);
  std::uint64_t drawn = 0;
  compare({.input = "uniform",
           .size = n,
           .roof = Roof::memory,
           .work = Triad::bytes_each * static_cast<double>(n),
           .least_ratio = on_gpu ? 0.98 : 0.97,
           .flops = 2.0 * static_cast<double>(n),
           .input_bytes = 2.0 * sizeof(double) * static_cast<double>(n),
           .prepare = [&](std::uint64_t seed) { arrays.draw(drawn = seed); },
           .is_right = [&] { return arrays.is_right(drawn); },
           .ours = [&] { ours::triad(arrays.a, arrays.b, Triad::scale, arrays.c); },
           .peer = on_gpu ? "plain CUDA" : "OpenMP loop",
           .peer_settings = arrays.peer_settings()});
}

Kernel const kernel(compare_triad);

}  // namespace
}  // namespace lockstep::bench::triad_kernel
