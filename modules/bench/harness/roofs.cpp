#include <algorithm>

#include "driver/multiply_add.hpp"
#include "harness/instruments.hpp"
#include "harness/ranks.hpp"

namespace lockstep::bench {
namespace {

// A GPU wants neighbouring threads on neighbouring words. A core wants several runs at once.
constexpr Index run_length = on_gpu ? 1 : 4096;
constexpr Index spacing = on_gpu ? 128 : run_length;

template <int Runs, bool Writes>
struct MoveWords {
  static constexpr Index words_each = Runs * run_length;
  Index* words;

  KOKKOS_FUNCTION void operator()(Index item) const {
    Index const start = item * run_length;
    Index* const first = words + start / spacing * spacing * Runs + start % spacing;
    Index sum = 0;
    for (Index i = 0; i < run_length; ++i) {
      for (int run = 0; run < Runs; ++run) {
        if constexpr (Writes) first[run * spacing + i] += 1;
        if constexpr (!Writes) sum += first[run * spacing + i];
      }
    }
    if (sum == Index{1} << 62) *first = 0;  // Never true, but the compiler cannot know.
  }
};

struct FillWords {
  Kokkos::View<Index*> words;
  KOKKOS_FUNCTION void operator()(Index i) const { words(i) = whole_number(1, i); }
};

// Every rank does `work` at once.
double best_rate(double work, std::function<void()> const& run, int tries = 5) {
  double least = seconds_of(run);
  for (int attempt = 1; attempt < tries; ++attempt) {
    least = std::min(least, seconds_of(run));
  }
  return ranks::sum(work) / least;
}

template <int Runs, bool Writes>
double rate_of_moving(Kokkos::View<Index*> words) {
  using Probe = MoveWords<Runs, Writes>;
  Range const items(0, static_cast<Index>(words.size()) / Probe::words_each);
  return best_rate((Writes ? 16.0 : 8.0) * static_cast<double>(words.size()),
                   [&] { Kokkos::parallel_for("roof::memory", items, Probe{words.data()}); });
}

}  // namespace

// No probe writes to memory that it has not read, which would make a CPU move unseen bytes.
double memory_roof() {
  Index const n = beyond_the_caches();
  double const bytes = 8.0 * static_cast<double>(n);
  require_memory(bytes);
  auto const words = allocate<Index>("words", n);
  Kokkos::parallel_for("roof::fill", Range(0, n), FillWords{words});
  return std::max({rate_of_moving < on_gpu ? 8 : 4, false > (words), rate_of_moving<1, true>(words),
                   rate_of_moving<4, true>(words)});
}

// The tries are short and many, so that some end before the system interrupts a thread.
double arithmetic_roof(Index workers) {
  constexpr double flops_per_worker = on_gpu ? 1e6 : 1e8;
  constexpr int tries = 50;
  machine::MultiplyAdds const probe(workers, flops_per_worker * static_cast<double>(workers));
  return best_rate(
      probe.flops(), [&] { probe.launch(); }, tries);
}

}  // namespace lockstep::bench
