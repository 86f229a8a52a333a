// scan: the exclusive 64-bit sums of an array of ints, against Kokkos::parallel_scan or CUB.
#include "scan.hpp"

#include "harness/comparison.hpp"
#include "kernels/cub_peer.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_scan.cuh>
#endif

namespace lockstep::bench::scan_kernel {
namespace {

using Terms = Kokkos::View<int*>;
using Sums = Kokkos::View<std::int64_t*>;

#ifdef KOKKOS_ENABLE_CUDA

std::vector<PeerSetting> peers(Terms in, Sums out) {
  // The type of the first sum is the one in which CUB adds.
  return {cub_setting("ExclusiveScan", [=](void* workspace, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveScan(workspace, bytes, in.data(), out.data(),
                                          ::cuda::std::plus<>(), std::int64_t{0}, in.extent_int(0));
  })};
}

#else

std::vector<PeerSetting> peers(Terms in, Sums out) {
  auto const scan = [n = in.extent(0), in = in.data(), out = out.data()] {
    Kokkos::parallel_scan("scan::peer", Range(0, n),
                          [=](Index i, std::int64_t& sum, bool is_final) {
                            if (is_final) out[i] = sum;
                            sum += in[i];
                          });
  };
  return {{"RangePolicy", scan}};
}

#endif

// Terms of up to 2^30, so that sums soon pass 32 bits. They are never 0, so the poison is wrong.
void draw(Terms in, Sums out, std::uint64_t seed) {
  Kokkos::parallel_for(
      "scan::draw", Range(0, in.extent(0)), KOKKOS_LAMBDA(Index i) {
        in(i) = static_cast<int>(1024 * whole_number(seed, i) + 1);
        out(i) = -1;
      });
}

// If the first sum is 0 and each step is its term, then every sum is right.
bool is_scan(Terms in, Sums out) {
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "scan::check", Range(0, in.extent(0)),
      KOKKOS_LAMBDA(Index i, Index & count) {
        count += out(i) != (i == 0 ? 0 : out(i - 1) + in(i - 1)) ? 1 : 0;
      },
      wrong);
  return wrong == 0;
}

void compare_scan(Index size) {
  Index const n = size > 0 ? size : beyond_the_caches();
  auto const elements = static_cast<double>(n);
  double const bytes = (sizeof(int) + sizeof(std::int64_t)) * elements;
  require_memory(1.01 * bytes);
  if (on_gpu) require_int_size(n);
  auto const in = allocate<int>("in", n);
  auto const out = allocate<std::int64_t>("out", n);
  compare({.input = "uniform",
           .size = n,
           .roof = Roof::memory,
           .work = bytes,
           .least_ratio = on_gpu ? 0.85 : 1.1,
           .flops = elements,
           .input_bytes = sizeof(int) * elements,
           .prepare = [&](std::uint64_t seed) { draw(in, out, seed); },
           .is_right = [&] { return is_scan(in, out); },
           .ours = [&] { lab::exclusive_scan(in, out); },
           .peer = on_gpu ? "CUB" : "Kokkos::parallel_scan",
           .peer_settings = peers(in, out)});
}

Kernel const kernel(compare_scan);

}  // namespace
}  // namespace lockstep::bench::scan_kernel
