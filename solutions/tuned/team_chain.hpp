// A running sum across the teams of one GPU kernel, each of which holds one tile of the input.
#pragma once

#include <Kokkos_Core.hpp>

#include "tuned/scratch.hpp"
#include "tuned/tile_sums.hpp"
#include "warp/warp.hpp"

namespace lockstep::tuned {

// One team's link in the chain. Every thread of the team makes it, and calls sum_before once.
template <int Warps>
class TeamLink {
 public:
  using Team = Kokkos::TeamPolicy<>::member_type;
  using Sum = TileSums::Sum;

  // The compiler is told to leave registers for `Resident` teams on a multiprocessor, so that some
  // can load while others look back.
  template <int Resident>
  static auto policy(int tiles) {
    return Kokkos::TeamPolicy<Kokkos::LaunchBounds<Warps * warp::width, Resident>>(
               tiles, Warps * warp::width)
        .set_scratch_size(0, Kokkos::PerTeam(scratch_bytes<Shared>(1)));
  }

  // Tiles are numbered as teams start, so a team only ever waits for teams that are running.
  KOKKOS_FUNCTION TeamLink(Team const& team, TileSums const& tile_sums)
      : team_(team), tile_sums_(tile_sums), shared_(*take_scratch<Shared>(team, 1)) {
    if (team.team_rank() == 0) shared_.tile = tile_sums.take_ticket();
    team.team_barrier();
    tile_ = shared_.tile;
  }

  // The number of the caller's warp among those of all tiles.
  KOKKOS_FUNCTION Sum warp_number() const { return Sum{tile_} * Warps + warp_in_team(); }

  // Given the total of the caller's warp, returns that of all warps with lower numbers.
  KOKKOS_FUNCTION Sum sum_before(Sum warp_total) const {
    if (warp::lane() == 0) shared_.sums[warp_in_team()] = warp_total;
    team_.team_barrier();
    if (warp_in_team() == 0) {
      Sum const of_warp = warp::lane() < Warps ? shared_.sums[warp::lane()] : 0;
      Sum const through_warp = warp::inclusive_sum(of_warp);
      bool const holds_total = warp::lane() == Warps - 1;
      if (holds_total) tile_sums_.publish_own(tile_, through_warp);
      Sum const before_tile = look_back();
      if (holds_total) tile_sums_.publish_so_far(tile_, before_tile + through_warp);
      if (warp::lane() < Warps) shared_.sums[warp::lane()] = before_tile + through_warp - of_warp;
    }
    team_.team_barrier();
    return shared_.sums[warp_in_team()];
  }

 private:
  static_assert(!warp::on_gpu || Warps <= warp::width,
                "One warp scans the totals of all the team's warps");

  struct Shared {
    Sum sums[Warps];
    int tile;
  };

  KOKKOS_FUNCTION int warp_in_team() const { return team_.team_rank() / warp::width; }

  // Each lane reads one earlier tile's sums, as far back as the nearest sum so far.
  KOKKOS_FUNCTION Sum look_back() const {
    Sum part = 0;
    for (int other = tile_ - 1 - warp::lane();; other -= warp::width) {
      Sum so_far = 0;
      Sum own = 0;
      int last_needed = 0;
      do {
        so_far = tile_sums_.so_far(other);
        own = other < 0 ? 0 : tile_sums_.own(other);
        last_needed = warp::first(warp::ballot(so_far != TileSums::missing));
      } while (warp::any(warp::lane() < last_needed && own == TileSums::missing));

      if (warp::lane() <= last_needed) part += warp::lane() < last_needed ? own : so_far;
      if (last_needed < warp::width) return warp::sum(part);
    }
  }

  Team const& team_;
  TileSums const& tile_sums_;
  Shared& shared_;
  int tile_;
};

}  // namespace lockstep::tuned
