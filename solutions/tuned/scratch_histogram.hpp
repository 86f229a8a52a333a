// A GPU's histogram of a few thousand bins at most, counted in scratch.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <bit>
#include <cstdint>

#include "tuned/launch_bounds.hpp"
#include "tuned/packet.hpp"
#include "tuned/scratch.hpp"
#include "warp/grid.hpp"
#include "warp/unroll.hpp"
#include "warp/warp.hpp"

namespace lockstep::tuned {

inline constexpr int most_scratch_bins = 8'192;

KOKKOS_INLINE_FUNCTION void count_in_scratch(int* counter) {
#if defined(__CUDA_ARCH__)
  atomicAdd(counter, 1);  // The compiler sees which memory this is, whatever the version of Kokkos.
#else
  Kokkos::atomic_inc(counter);
#endif
}

// The kernel of scratch_histogram(), below.
template <class Bins>
struct ScratchHistogram {
  static constexpr int threads = 512;
  static constexpr int resident = 2;  // Teams on a multiprocessor.
  static constexpr int banks = 32;

  // A thread has four loads of 16 bytes in flight before it counts the first value.
  static constexpr int packet = 4;
  static constexpr int loads = 4;
  static constexpr int tile_size = threads * loads * packet;

  int const* values;
  std::int64_t length;
  int* totals;
  int bins;

  // Each bin has this many counters side by side, and a lane uses the one of its own number. With
  // 32 each lane has a bank to itself, so no input causes a bank conflict.
  int copies;

  KOKKOS_FUNCTION void operator()(Kokkos::TeamPolicy<>::member_type const& team) const {
    int* const counters = take_scratch<int>(team, bins * copies);
    int const me = team.team_rank();
    for (int k = me; k < bins * copies; k += threads) {
      counters[k] = 0;
    }
    team.team_barrier();

    count_share(team, counters + (me & (copies - 1)));
    team.team_barrier();

    // Neighbouring threads start at different copies, which keeps them in different banks.
    for (int bin = me; bin < bins; bin += threads) {
      int total = 0;
      for (int k = 0; k < copies; ++k) {
        total += counters[bin * copies + ((bin * copies / banks + k) & (copies - 1))];
      }
      if (total > 0) Kokkos::atomic_add(totals + bin, total);
    }
  }

  KOKKOS_FUNCTION void count(int value, int* mine) const {
    LOCKSTEP_UNROLL
    for (int k = 0; k < Bins::each; ++k) {
      count_in_scratch(mine + Bins::of(value, k) * copies);
    }
  }

  KOKKOS_FUNCTION void count_share(Kokkos::TeamPolicy<>::member_type const& team, int* mine) const {
    int const me = team.team_rank();
    int head = 0;  // The values before the first whole packet.
    while (head < length && !starts_packet<packet>(values + head)) {
      ++head;
    }
    std::int64_t const tiles = (length - head) / tile_size;
    for (std::int64_t tile = team.league_rank(); tile < tiles; tile += team.league_size()) {
      int const* const from = values + head + tile * tile_size + me * packet;
      Packet<int, packet> loaded[loads];
      LOCKSTEP_UNROLL
      for (int k = 0; k < loads; ++k) {
        loaded[k] = load_packet<packet>(from + k * threads * packet);
      }
      LOCKSTEP_UNROLL
      for (int k = 0; k < loads * packet; ++k) {
        count(loaded[k / packet].at[k % packet], mine);
      }
    }

    // All the teams share what lies outside the whole tiles.
    int const left = static_cast<int>(length - tiles * tile_size);
    for (int k = team.league_rank() * threads + me; k < left; k += team.league_size() * threads) {
      count(values[k < head ? k : tiles * tile_size + k], mine);
    }
  }
};

// Adds 1 to totals(Bins::of(value, k)), for each value and each k below Bins::each. There may be up
// to most_scratch_bins totals. For a GPU only.
template <class Bins>
void scratch_histogram(char const* label, Kokkos::View<int const*> const& values,
                       Kokkos::View<int*> const& totals) {
  using Kernel = ScratchHistogram<Bins>;
  auto const length = static_cast<std::int64_t>(values.extent(0));
  int const bins = totals.extent_int(0);
  if (length == 0) return;

  // Each team clears and merges its counters once, so there are only as many as can run at once.
  auto const teams = static_cast<int>(std::min<std::int64_t>(
      length / Kernel::tile_size + 1, Kernel::resident * warp::resident_teams(Kernel::threads)));
  auto const copies = static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::min(Kernel::banks, most_scratch_bins / bins))));
  Kokkos::TeamPolicy<
      FittingLaunchBounds<Kernel::threads, Kernel::resident, scratch_bytes<int>(most_scratch_bins)>>
      policy(teams, Kernel::threads);
  policy.set_scratch_size(0, Kokkos::PerTeam(scratch_bytes<int>(bins * copies)));
  Kokkos::parallel_for(label, policy, Kernel{values.data(), length, totals.data(), bins, copies});
}

}  // namespace lockstep::tuned
