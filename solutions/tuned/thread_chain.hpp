// A running sum across the threads of a CPU, which take tiles small enough to stay in their caches.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <span>

#include "tuned/tile_sums.hpp"
#include "warp/streaming.hpp"

namespace lockstep::tuned {

// The input as a row of tiles. `total_of` gives the total of any one of them.
template <class T>
class ThreadChain {
 public:
  using Sum = TileSums::Sum;
  using TotalOf = Sum (*)(std::span<T const>);

  // 64 KB of ints: it fits in a core's own cache, and takes much longer than a look-back.
  static constexpr std::size_t tile_size = 16'384;

  struct Tile {
    int number;
    std::size_t start;
    std::span<T const> values;
    int next_number;                 // The same thread's next tile, on which it can make a start.
    std::span<T const> next_values;  // Empty if there is none.
  };

  ThreadChain(std::span<T const> input, TotalOf total_of)
      : input_(input),
        total_of_(total_of),
        tiles_(static_cast<int>((input.size() + tile_size - 1) / tile_size)),
        tile_sums_(tiles_) {}

  // Calls body(tile) for each tile, in parallel, and returns the total of them all. The body must
  // call sum_before once, and may use streaming stores.
  template <class Body>
  Sum for_each_tile(char const* label, Body const& body) const {
    using Host = Kokkos::DefaultHostExecutionSpace;
    int const threads = std::min(tiles_, Host().concurrency());
    Kokkos::parallel_for(label, Kokkos::RangePolicy<Host>(0, threads), [&](int thread) {
      for (int tile = thread; tile < tiles_;) {
        int const next = threads + tile_sums_.take_ticket();
        body(Tile{tile, tile * tile_size, values_of(tile), next, values_of(next)});
        tile = next;
      }
      warp::finish_streaming();
    });
    Host().fence();
    return tile_sums_.so_far(tiles_ - 1);
  }

  // For a body that adds up the next tile while it writes this one.
  void publish_next_total(Tile const& tile, Sum total) const {
    if (tile.next_number < tiles_) tile_sums_.publish_own(tile.next_number, total);
  }

  // The tile's total, which is added up now unless it has been published.
  Sum total(Tile const& tile) const {
    Sum const published = tile_sums_.own(tile.number);
    return published != TileSums::missing ? published : total_of_(tile.values);
  }

  // Given a tile's total, returns that of all the tiles before it.
  Sum sum_before(Tile const& tile, Sum total) const {
    tile_sums_.publish_own(tile.number, total);
    Sum before = 0;
    for (int other = tile.number - 1;; --other) {
      if (Sum const so_far = tile_sums_.so_far(other); so_far != TileSums::missing) {
        tile_sums_.publish_so_far(tile.number, so_far + before + total);
        return so_far + before;
      }
      before += own_total(other);
    }
  }

 private:
  std::span<T const> values_of(int tile) const {
    auto const rest = input_.subspan(std::min(input_.size(), tile * tile_size));
    return rest.first(std::min(rest.size(), tile_size));
  }

  // The system may take a thread off its core for milliseconds. So the others wait for its tile
  // only about as long as it takes to add one up, and then do that themselves.
  Sum own_total(int tile) const {
    for (std::size_t poll = 0; poll < tile_size; ++poll) {
      if (Sum const total = tile_sums_.own(tile); total != TileSums::missing) return total;
    }
    Sum const total = total_of_(values_of(tile));
    tile_sums_.publish_own(tile, total);
    return total;
  }

  std::span<T const> input_;
  TotalOf total_of_;
  int tiles_;
  TileSums tile_sums_;
};

}  // namespace lockstep::tuned
