// A running sum across the teams of one GPU kernel, each of which holds one tile of the input.
#pragma once

#include <Kokkos_Core.hpp>

#include "tuned/scratch.hpp"
#include "tuned/tile_sums.hpp"
#include "warp/warp.hpp"

namespace lockstep::warp {

// One team's link in the chain. Every thread of the team makes it, and calls sum_before once.
template <int Warps>
class TeamLink {
 public:
  using Team = Kokkos::TeamPolicy<>::member_type;
  using Sum = Board::Sum;

  // The compiler is told to leave registers for `Resident` teams on a multiprocessor, so that some
  // can load while others look back.
  template <int Resident>
  static auto policy(int tiles) {
    return Kokkos::TeamPolicy<Kokkos::LaunchBounds<Warps * width, Resident>>(tiles, Warps * width)
        .set_scratch_size(0, Kokkos::PerTeam(scratch_bytes<Shared>(1)));
  }

  // Tiles are numbered as teams start, so a team only ever waits for teams that are running.
  KOKKOS_FUNCTION TeamLink(Team const& team, Board const& board)
      : team_(team), board_(board), shared_(*take_scratch<Shared>(team, 1)) {
    if (team.team_rank() == 0) shared_.tile = board.take_ticket();
    team.team_barrier();
    tile_ = shared_.tile;
  }

  // The number of the caller's warp among those of all tiles.
  KOKKOS_FUNCTION Sum warp_number() const { return Sum{tile_} * Warps + warp_in_team(); }

  // Given the total of the caller's warp, returns that of all warps with lower numbers.
  KOKKOS_FUNCTION Sum sum_before(Sum warp_total) const {
    if (lane() == 0) shared_.sums[warp_in_team()] = warp_total;
    team_.team_barrier();
    if (warp_in_team() == 0) {
      Sum const of_warp = lane() < Warps ? shared_.sums[lane()] : 0;
      Sum const through_warp = inclusive_sum(of_warp);
      bool const holds_total = lane() == Warps - 1;
      if (holds_total) board_.post_own(tile_, through_warp);
      Sum const before_tile = look_back();
      if (holds_total) board_.post_so_far(tile_, before_tile + through_warp);
      if (lane() < Warps) shared_.sums[lane()] = before_tile + through_warp - of_warp;
    }
    team_.team_barrier();
    return shared_.sums[warp_in_team()];
  }

 private:
  static_assert(!on_gpu || Warps <= width, "One warp scans the totals of all the team's warps");

  struct Shared {
    Sum sums[Warps];
    int tile;
  };

  KOKKOS_FUNCTION int warp_in_team() const { return team_.team_rank() / width; }

  // Each lane reads one earlier tile's posts, as far back as the nearest sum so far.
  KOKKOS_FUNCTION Sum look_back() const {
    Sum part = 0;
    for (int other = tile_ - 1 - lane();; other -= width) {
      Sum so_far = 0;
      Sum own = 0;
      int last_needed = 0;
      do {
        so_far = board_.so_far(other);
        own = other < 0 ? 0 : board_.own(other);
        last_needed = first(ballot(so_far != Board::missing));
      } while (any(lane() < last_needed && own == Board::missing));

      if (lane() <= last_needed) part += lane() < last_needed ? own : so_far;
      if (last_needed < width) return sum(part);
    }
  }

  Team const& team_;
  Board const& board_;
  Shared& shared_;
  int tile_;
};

}  // namespace lockstep::warp
