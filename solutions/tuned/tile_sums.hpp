// Where the tiles of a single-pass scan publish their sums, for the tiles after them to add up.
// The method is decoupled look-back (Merrill and Garland, 2016), which the lookback lab teaches.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <limits>

#include "tuned/status_words.hpp"
#include "tuned/workspace.hpp"

namespace lockstep::tuned {

// Make one on the host for each launch, and capture it. On a GPU all of them share one workspace,
// so launch with one before making the next.
class TileSums {
 public:
  using Sum = std::int64_t;

  // What a sum reads as until it is published. No sum of fewer than 2^32 ints is as low.
  static constexpr Sum missing = std::numeric_limits<Sum>::min();

  explicit TileSums(int tiles)
      : words_(workspace<TileSums, Sum>("tuned::TileSums", first_sum + 2 * tiles)) {
    // One thread of a CPU clears so few words sooner than it could wake the others.
    if constexpr (warp::on_gpu) {
      Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), words_, Sum{0});
    } else {
      std::fill_n(words_.data(), words_.size(), Sum{0});
    }
  }

  // 0 for the first caller, 1 for the next, and so on.
  KOKKOS_FUNCTION int take_ticket() const {
    return static_cast<int>(Kokkos::atomic_fetch_add(words_.data(), Sum{1}));
  }

  // The sum of the tile's own elements.
  KOKKOS_FUNCTION void publish_own(int tile, Sum sum) const {
    store_status(words_of(tile), sum ^ missing);
  }
  KOKKOS_FUNCTION Sum own(int tile) const { return load_status(words_of(tile)) ^ missing; }

  // The sum of its elements and of all before them.
  KOKKOS_FUNCTION void publish_so_far(int tile, Sum sum) const {
    store_status(words_of(tile) + 1, sum ^ missing);
  }
  KOKKOS_FUNCTION Sum so_far(int tile) const {
    return tile < 0 ? 0 : load_status(words_of(tile) + 1) ^ missing;
  }

 private:
  // The ticket counter has a cache line to itself.
  static constexpr int first_sum = 16;

  // A sum of 64 bits leaves no room for a flag. So each kind of sum has its own word, and is stored
  // with its top bit flipped, which makes a cleared word read as `missing`.
  KOKKOS_FUNCTION Sum* words_of(int tile) const { return words_.data() + first_sum + 2 * tile; }

  Kokkos::View<Sum*> words_;
};

}  // namespace lockstep::tuned
