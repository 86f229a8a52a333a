// histogram: counts ints into 256 bins, against an OpenMP array reduction or CUB.
#include "histogram.hpp"

#include <Kokkos_ScatterView.hpp>
#include <algorithm>

#include "harness/comparison.hpp"
#include "kernels/cub_peer.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_histogram.cuh>
#endif

namespace lockstep::bench::histogram_kernel {
namespace {

using Ints = Kokkos::View<int*>;
constexpr int bins = 256;

#ifdef KOKKOS_ENABLE_CUDA

struct ToByte {
  KOKKOS_FUNCTION std::uint8_t operator()(int sample) const {
    return static_cast<std::uint8_t>(sample);
  }
};

template <class Iterator>
PeerSetting histogram_even(char const* name, Iterator samples, int n, int* counts) {
  return cub_setting(name, [=](void* workspace, std::size_t& bytes) {
    return cub::DeviceHistogram::HistogramEven(workspace, bytes, samples, counts, bins + 1, 0, bins,
                                               n);
  });
}

// CUB divides to find an int's bin, but counts a byte as it is.
std::vector<PeerSetting> peers(Ints samples, Ints counts) {
  int const n = samples.extent_int(0);
  auto const as_bytes = thrust::make_transform_iterator(samples.data(), ToByte{});
  return {histogram_even("HistogramEven", samples.data(), n, counts.data()),
          histogram_even("HistogramEven, read as bytes", as_bytes, n, counts.data())};
}

#else

// GCC does not unroll the plain loop by itself, and unrolling makes it much faster.
template <Index Unrolled>
void reduce_array(int const* samples, Index n, int* counts) {
  Index const whole = n / Unrolled * Unrolled;
  std::fill_n(counts, bins, 0);
#pragma omp parallel for schedule(static) reduction(+ : counts[:bins])
  for (Index i = 0; i < whole; i += Unrolled) {
    for (Index k = 0; k < Unrolled; ++k) {
      ++counts[samples[i + k]];
    }
  }
  for (Index i = whole; i < n; ++i) {
    ++counts[samples[i]];
  }
}

std::vector<PeerSetting> peers(Ints samples, Ints counts) {
  Index const n = samples.extent(0);
  return {{"plain", [=] { reduce_array<1>(samples.data(), n, counts.data()); }},
          {"unrolled by 16", [=] { reduce_array<16>(samples.data(), n, counts.data()); }}};
}

#endif

// Of skewed samples, 7 in 8 fall in one bin. `expected` is counted as they are drawn.
void draw(Ints samples, Ints expected, bool skewed, std::uint64_t seed) {
  Kokkos::deep_copy(expected, 0);
  auto const scattered = Kokkos::Experimental::create_scatter_view(expected);
  constexpr Index run = 64;
  Index const n = samples.extent(0);
  Index const items = (n + run - 1) / run;
  Kokkos::parallel_for(
      "histogram::draw", Range(0, items), KOKKOS_LAMBDA(Index item) {
        auto counts = scattered.access();
        int const crowded = static_cast<int>(seed % bins);
        int in_crowded = 0;  // Counted apart, or a GPU would queue at this one address for seconds.
        for (Index k = 0; k < run; ++k) {
          Index const i = on_gpu ? k * items + item : item * run + k;
          if (i >= n) break;
          auto const bits = static_cast<unsigned>(whole_number(seed, i));
          int const sample =
              skewed && bits / bins % 8 != 0 ? crowded : static_cast<int>(bits % bins);
          samples(i) = sample;
          if (sample == crowded) {
            ++in_crowded;
          } else {
            counts(sample) += 1;
          }
        }
        counts(crowded) += in_crowded;
      });
  Kokkos::Experimental::contribute(expected, scattered);
}

bool are_equal(Ints counts, Ints expected) {
  auto const got = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  auto const wanted = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), expected);
  return std::equal(got.data(), got.data() + bins, wanted.data());
}

void compare_histogram(Index size) {
  Index const n = size > 0 ? size : 2 * beyond_the_caches();
  double const bytes = sizeof(int) * static_cast<double>(n);
  require_memory(bytes);
  require_int_size(n);  // A count is an int.
  auto const samples = allocate<int>("samples", n);
  auto const counts = allocate<int>("counts", bins);
  auto const expected = allocate<int>("expected", bins);
  for (bool const skewed : {false, true}) {
    auto const prepare = [&](std::uint64_t seed) {
      draw(samples, expected, skewed, seed);
      Kokkos::deep_copy(counts, -1);
    };
    compare({.input = skewed ? "skewed" : "uniform",
             .size = n,
             .roof = Roof::memory,
             .work = bytes,
             .least_ratio = 1.0,
             .flops = static_cast<double>(n),
             .prepare = prepare,
             .is_right = [&] { return are_equal(counts, expected); },
             .ours = [&] { lab::histogram(samples, counts); },
             .peer = on_gpu ? "CUB" : "OpenMP array reduction",
             .peer_settings = peers(samples, counts)});
  }
}

Kernel const kernel(compare_histogram);

}  // namespace
}  // namespace lockstep::bench::histogram_kernel
