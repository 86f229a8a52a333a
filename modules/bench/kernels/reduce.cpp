// reduce: the sum of an array of doubles, against an OpenMP SIMD loop or CUB.
#include "harness/comparison.hpp"
#include "kernels/ours.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_reduce.cuh>
#endif

namespace lockstep::bench::reduce_kernel {
namespace {

#ifdef KOKKOS_ENABLE_CUDA

// CUB chooses its own launch. Its workspace is allocated once, outside the timing.
template <class Count>
PeerSetting cub_sum(std::string const& name, double const* x, Count n, double* total) {
  std::size_t needed = 0;
  cub::DeviceReduce::Sum(nullptr, needed, x, total, n);
  auto const workspace = allocate<char>("workspace", static_cast<Index>(needed));
  return {name,
          [=] {
            std::size_t bytes = workspace.size();
            cub::DeviceReduce::Sum(workspace.data(), bytes, x, total, n);
          },
          static_cast<double>(needed)};
}

std::vector<PeerSetting> sum_peers(double const* x, Index n, double* total) {
  std::vector<PeerSetting> settings{cub_sum("64-bit offsets", x, n, total)};
  if (n < Index{1} << 31) {
    settings.push_back(cub_sum("32-bit offsets", x, static_cast<int>(n), total));
  }
  return settings;
}

#else

std::vector<PeerSetting> sum_peers(double const* x, Index n, double* total) {
  auto const one_vector = [=] {
    double sum = 0;
#pragma omp parallel for simd schedule(simd : static) aligned(x : 64) reduction(+ : sum)
    for (Index i = 0; i < n; ++i)
      sum += x[i];
    *total = sum;
  };
  auto const several_vectors = [=] {
    double sum = 0;
#pragma omp parallel for simd schedule(simd : static) aligned(x : 64) simdlen(32) reduction(+ : sum)
    for (Index i = 0; i < n; ++i)
      sum += x[i];
    *total = sum;
  };
  auto const on_demand = [=] {
    double sum = 0;
#pragma omp parallel for simd schedule(simd : dynamic, 65536) aligned(x : 64) reduction(+ : sum)
    for (Index i = 0; i < n; ++i)
      sum += x[i];
    *total = sum;
  };
  return {{"static", one_vector}, {"static, simdlen 32", several_vectors}, {"dynamic", on_demand}};
}

#endif

// Returns their sum, taken in integers.
Index draw_terms(Kokkos::View<double*> x, std::uint64_t seed) {
  Index exact = 0;
  Kokkos::parallel_reduce(
      "reduce::draw", Range(0, x.extent(0)),
      KOKKOS_LAMBDA(Index i, Index & sum) {
        Index const term = whole_number(seed, i);
        x(i) = static_cast<double>(term);
        sum += term;
      },
      exact);
  return exact;
}

void compare_reduce(Index size) {
  Index const n = size > 0 ? size : beyond_the_caches();
  double const bytes = sizeof(double) * static_cast<double>(n);
  require_memory(bytes);
  auto const x = allocate<double>("x", n);
  Kokkos::View<double> const total("total");
  Index exact = 0;
  auto const prepare = [&](std::uint64_t seed) {
    exact = draw_terms(x, seed);
    Kokkos::deep_copy(total, 0.5);  // No right result has a fraction.
  };
  auto const is_right = [&] {
    double got = 0;
    Kokkos::deep_copy(got, total);
    return got == static_cast<double>(exact);
  };
  compare({.input = "uniform",
           .size = n,
           .roof = Roof::memory,
           .work = bytes,
           .least_ratio = 0.97,
           .flops = static_cast<double>(n),
           .prepare = prepare,
           .is_right = is_right,
           .ours = [&] { ours::sum(x, total); },
           .peer = on_gpu ? "CUB" : "OpenMP SIMD loop",
           .peer_settings = sum_peers(x.data(), n, total.data())});
}

Kernel const kernel(compare_reduce);

}  // namespace
}  // namespace lockstep::bench::reduce_kernel
