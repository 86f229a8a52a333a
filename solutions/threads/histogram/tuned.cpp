// histogram, tuned: private bins, arranged so that no input makes one count wait for another.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "histogram.hpp"
#include "tuned/scratch_histogram.hpp"
#include "tuned_slices.hpp"
#include "warp/streaming.hpp"

namespace {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;
using Samples = std::span<int const>;

// The GPU's path is tuned::scratch_histogram: bins in scratch, a copy for each lane, and loads of
// 16 bytes. On an H100 it counts as fast as memory can be read, on uniform and on skewed samples.
struct OwnBin {
  static constexpr int each = 1;
  KOKKOS_FUNCTION static int of(int sample, int /*k*/) { return sample; }
};

// With so many bins that private copies cost more than they save, threads seldom meet at one.
struct CountInPlace {
  Kokkos::View<int const*> samples;
  Kokkos::View<int*> counts;
  KOKKOS_FUNCTION void operator()(std::size_t i) const { Kokkos::atomic_inc(&counts(samples(i))); }
};

// The CPU's path. Its steps, with milliseconds for 2^25 samples in 256 bins, in trials on two cores
// of an AMD EPYC with AVX-512. Of skewed samples, 7 in 8 are in one bin.
//   Uniform  Skewed
//     7.7     32     Private bins for each thread, as in the solution.
//     5.1     32     The loop is unrolled.
//     5.5      5.9   Step 1, eight copies. Four left the skewed samples at 10.
//     4.4      4.3   Step 3, bit slices.
// Without AVX-512 there is no step 3. There, on a Zen 3, prefetching and loading samples in pairs
// make uniform ones 15% faster.
constexpr std::size_t block_size = 4'096;
constexpr std::size_t line = warp::cache_line_bytes / sizeof(int);

// Step 1: neighbouring samples go to different copies of the bins. An increment has to wait for the
// last one of the same counter, which takes several cycles. It prefetches as it goes.
template <std::size_t Copies>
void count_into_copies(Samples samples, std::size_t ahead, int* counters, std::size_t stride) {
  std::size_t i = 0;
  for (; i + line <= samples.size(); i += line) {
    warp::prefetch(&samples[i] + ahead);
    for (std::size_t k = 0; k < line; k += 2) {
      std::uint64_t pair = 0;  // One load for two samples leaves more loads for the counters.
      std::memcpy(&pair, &samples[i + k], sizeof pair);
      ++(counters + k % Copies * stride)[static_cast<std::uint32_t>(pair)];
      ++(counters + (k + 1) % Copies * stride)[pair >> 32U];
    }
  }
  for (; i < samples.size(); ++i) {
    ++counters[samples[i]];
  }
}

// Step 2: copies cost a little when nothing repeats, so each block looks at its first samples.
bool repeats_often(Samples samples) {
  int repeats = 0;
  for (std::size_t i = 2; i < std::min(samples.size(), 2 * line); ++i) {
    repeats += samples[i] == samples[i - 1] || samples[i] == samples[i - 2] ? 1 : 0;
  }
  return repeats > 2;
}

// One thread's part: counts its samples privately, and adds the result to the shared counts.
void count_share(Samples samples, std::span<int> counts) {
  constexpr std::size_t most_copies = 8;
  constexpr std::size_t most_copied_bins = 4'096;  // The copies must stay in the nearer caches.
  std::size_t const bins = counts.size();
  std::size_t const copies = bins <= most_copied_bins ? most_copies : 1;
  // A line apart, or the copies of one bin could all fall in one set of the cache.
  std::size_t const stride = bins + line;
  std::vector<int> counters(copies * stride);

  // Step 3: a core stores about one count a cycle, however they are arranged. Slices need none.
  if (lab::detail::slicing_pays && bins <= lab::detail::most_sliced_bins) {
    samples = lab::detail::count_by_slices(samples, {counters.data(), bins});
  }
  while (!samples.empty()) {
    Samples const block = samples.first(std::min(samples.size(), block_size));
    std::size_t const ahead = samples.size() >= 2 * block_size ? block_size : 0;
    if (copies > 1 && repeats_often(block)) {
      count_into_copies<most_copies>(block, ahead, counters.data(), stride);
    } else {
      count_into_copies<1>(block, ahead, counters.data(), stride);
    }
    samples = samples.subspan(block.size());
  }

  for (std::size_t bin = 0; bin < bins; ++bin) {
    int total = 0;
    for (std::size_t copy = 0; copy < copies; ++copy) {
      total += counters[copy * stride + bin];
    }
    if (total > 0) Kokkos::atomic_add(&counts[bin], total);
  }
}

void count_on_cpu(Samples samples, std::span<int> counts, std::size_t threads) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  Kokkos::parallel_for("histogram::count", Kokkos::RangePolicy<Host>(0, threads), [=](int thread) {
    // Shares start at whole lines, so that no load of a vector straddles two.
    std::size_t const share = (samples.size() / threads / line + 1) * line;
    Samples const rest = samples.subspan(std::min(samples.size(), thread * share));
    count_share(rest.first(std::min(rest.size(), share)), counts);
  });
}

}  // namespace

void lab::histogram(Kokkos::View<int const*> samples, Kokkos::View<int*> counts) {
  Kokkos::DefaultExecutionSpace const space;
  Kokkos::deep_copy(space, counts, 0);
  std::size_t const n = samples.extent(0);
  std::size_t const bins = counts.extent(0);
  auto const threads = static_cast<std::size_t>(space.concurrency());
  if (warp::on_gpu && bins <= tuned::most_scratch_bins) {
    tuned::scratch_histogram<OwnBin>("histogram::count", samples, counts);
  } else if (!warp::on_gpu && bins * threads <= n) {
    count_on_cpu({samples.data(), n}, {counts.data(), bins}, threads);
  } else {
    Kokkos::parallel_for("histogram::count_in_place", n, CountInPlace{samples, counts});
  }
}
