// The tuned sort for a GPU: Onesweep (Adinets and Merrill, 2022). On an H100, reading several
// status words at once in step 4 gains 8%, and tiles of 35 rows are 20% faster than tiles of 16.
#pragma once

#include <Kokkos_Core.hpp>
#include <climits>
#include <utility>

#include "tuned/launch_bounds.hpp"
#include "tuned/match_any.hpp"
#include "tuned/scratch.hpp"
#include "tuned/scratch_histogram.hpp"
#include "tuned/status_words.hpp"
#include "tuned/workspace.hpp"
#include "tuned_digits.hpp"
#include "warp/unroll.hpp"

namespace lab::detail {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;

// Step 1: how often each value of a digit occurs does not depend on the keys' order, so one read
// counts all four digits. Each pass then reads a key once and writes it once.
struct EveryDigit {
  static constexpr int each = digits;
  KOKKOS_FUNCTION static int of(int key, int digit) { return digit * radix + digit_of(key, digit); }
};

// One pass, in which a team moves one tile. Thread v of the team keeps the counts of the value v.
struct Pass {
  static constexpr int warps = warp::on_gpu ? radix / warp::width : 1;
  static constexpr int rows = 35;  // With 36, nvcc spills.
  static constexpr int tile_size = rows * radix;
  using Team = Kokkos::TeamPolicy<>::member_type;

  struct Shared {
    int keys[tile_size];
    int places[warps][radix];  // For each warp and value: first a count, and then a place in keys.
    int to_output[radix];      // From a place in keys to one in the output.
    int warp_sums[2][warps];
    int tile;
  };

  int const* from;
  int* to;
  int length;
  int digit;
  int const* totals;  // How many of all the keys have each value.
  int* tickets;
  int* status;  // For each tile and value: 0, then its own count + 1, and then ~(the count so far).

  KOKKOS_FUNCTION void operator()(Team const& team) const {
    Shared& shared = *tuned::take_scratch<Shared>(team, 1);
    int const me = team.team_rank();
    int* const warp_places = shared.places[me / warp::width];
    // Tiles are numbered as teams start, so a team only ever waits for teams that are running.
    if (me == 0) shared.tile = Kokkos::atomic_fetch_inc(tickets);
    for (auto& counts : shared.places) {
      counts[me] = 0;
    }
    team.team_barrier();
    int const tile = shared.tile;
    int const present = Kokkos::min(length - tile * tile_size, int{tile_size});

    // The last tile is filled up with the highest key, which stays behind all the real ones.
    int const first = me / warp::width * rows * warp::width + warp::lane();
    int keys[rows];
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      int const i = first + row * warp::width;
      keys[row] = i < present ? from[tile * tile_size + i] : INT_MAX;
    }

    int ranks[rows];
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      ranks[row] = rank_in_warp(digit_of(keys[row], digit), warp_places);
    }
    team.team_barrier();

    int count = 0;
    for (auto const& counts : shared.places) {
      count += counts[me];
    }
    tuned::store_status(&status[tile * radix + me], count + 1);
    int const start_in_tile = sum_below(team, count, shared.warp_sums[0]);
    int place = start_in_tile;
    for (auto& counts : shared.places) {
      int const of_warp = counts[me];
      counts[me] = place;
      place += of_warp;
    }
    // The barrier inside this sum also lets each warp see the places above.
    int const start_in_output = sum_below(team, totals[me], shared.warp_sums[1]);

    // Step 3: sort the tile in scratch, so that neighbouring threads then write to neighbouring
    // places. That also gives earlier tiles time to publish.
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      shared.keys[warp_places[digit_of(keys[row], digit)] + ranks[row]] = keys[row];
    }
    int const before = look_back(tile, me);
    if (present == tile_size) tuned::store_status(&status[tile * radix + me], ~(before + count));
    shared.to_output[me] = start_in_output + before - start_in_tile;
    team.team_barrier();

    auto const write = [&](int i) {
      int const key = shared.keys[i];
      to[shared.to_output[digit_of(key, digit)] + i] = key;
    };
    if (present == tile_size) {
      LOCKSTEP_UNROLL
      for (int row = 0; row < rows; ++row) {
        write(row * radix + me);
      }
    } else {
      for (int i = me; i < present; i += radix) {
        write(i);
      }
    }
  }

  // Step 2: how many of the warp's earlier keys have this value. A ballot for each bit finds the
  // lanes that share it. They take places in the order of their numbers, so the pass is stable.
  KOKKOS_FUNCTION static int rank_in_warp(int value, int* counts) {
    warp::Mask const alike = tuned::match_any<digit_bits>(value);
    int const rank = counts[value] + warp::count(alike & warp::lanes_below(warp::lane()));
    warp::sync();
    bool const is_highest = (alike & ~warp::lanes_below(warp::lane() + 1)) == 0;
    if (is_highest) counts[value] = rank + 1;
    warp::sync();
    return rank;
  }

  // The sum of the numbers of the team's lower threads.
  KOKKOS_FUNCTION static int sum_below(Team const& team, int number, int* warp_sums) {
    int const my_warp = team.team_rank() / warp::width;
    int sum = warp::inclusive_sum(number);
    if (warp::lane() == warp::width - 1) warp_sums[my_warp] = sum;
    team.team_barrier();
    LOCKSTEP_UNROLL
    for (int other = 0; other < warps; ++other) {
      if (other < my_warp) sum += warp_sums[other];
    }
    return sum - number;
  }

  // Step 4: how many keys of earlier tiles have this value, from their status words as in the
  // lookback lab. Reading several at once shares one wait for memory among them.
  KOKKOS_FUNCTION int look_back(int tile, int value) const {
    constexpr int window = 6;
    auto const read = [&](int other) {
      return other < 0 ? ~0 : tuned::load_status(&status[other * radix + value]);
    };
    int before = 0;
    for (int nearest = tile - 1;; nearest -= window) {
      int seen[window];
      LOCKSTEP_UNROLL
      for (int k = 0; k < window; ++k) {
        seen[k] = read(nearest - k);
      }
      LOCKSTEP_UNROLL
      for (int k = 0; k < window; ++k) {
        while (seen[k] == 0) {
          seen[k] = read(nearest - k);
        }
        if (seen[k] < 0) return before + ~seen[k];
        before += seen[k] - 1;
      }
    }
  }
};

inline void sort_on_gpu(Kokkos::View<int*> const& keys, int* spare) {
  int const length = keys.extent_int(0);
  int const tiles = (length - 1) / Pass::tile_size + 1;
  // The totals, then a row whose first word is the ticket counter, then a row of status words per
  // tile.
  int const size = (digits + 1 + tiles) * radix;
  auto const counters = tuned::workspace<Pass, int>("radix_sort::counters", size);
  auto const totals = Kokkos::subview(counters, Kokkos::pair(0, digits * radix));
  auto const look_back_words = Kokkos::subview(counters, Kokkos::pair(digits * radix, size));
  Kokkos::DefaultExecutionSpace const space;
  Kokkos::deep_copy(space, counters, 0);
  tuned::scratch_histogram<EveryDigit>("radix_sort::count", keys, totals);

  // More than scratch_size_max, which leaves room for a team of 1,024, but within CUDA's 48 KB.
  constexpr std::size_t scratch = tuned::scratch_bytes<Pass::Shared>(1);
  Kokkos::TeamPolicy<tuned::FittingLaunchBounds<radix, 2, scratch>> policy(tiles, radix);
  policy.set_scratch_size(0, Kokkos::PerTeam(scratch));
  int* from = keys.data();
  int* to = spare;
  for (int digit = 0; digit < digits; ++digit, std::swap(from, to)) {
    if (digit > 0) Kokkos::deep_copy(space, look_back_words, 0);
    Kokkos::parallel_for("radix_sort::pass", policy,
                         Pass{from, to, length, digit, totals.data() + digit * radix,
                              look_back_words.data(), look_back_words.data() + radix});
  }
}

}  // namespace lab::detail
