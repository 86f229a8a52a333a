// The lab's solution has one load in flight for each thread, too few to hide the memory's latency.
// Three steps lead from there. Together they reach 0.94 of a copy on an H100.
//   1. A tile is 64 x 64, and a thread takes 16 of its elements. A team's start and its barrier
//      are paid once for 16 KB.
//   2. A thread begins all 16 loads before it stores any. Whole tiles have no test between them.
//   3. Successive teams go down the input, and so along the output. Where a row does not start on
//      a sector, the two teams that share the sector write it at about the same time. Going
//      across instead is 3% slower.
#pragma once

#include <Kokkos_Core.hpp>

#include "tuned/scratch.hpp"
#include "warp/unroll.hpp"

namespace lab::detail {

struct TransposeTiles {
  static constexpr int side = 64;
  static constexpr int threads = 256;
  static constexpr int rows_at_once = threads / side;
  static constexpr int each = side / rows_at_once;
  using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<threads>>;
  struct Tile {
    float at[side][side + 1];  // The spare column puts a column in 32 different banks.
  };

  Kokkos::View<float const**, Kokkos::LayoutRight> in;
  Kokkos::View<float**, Kokkos::LayoutRight> out;

  template <bool Whole>
  KOKKOS_FUNCTION void transpose_tile(Policy::member_type const& team, Tile& tile, int top,
                                      int left) const {
    int const height = in.extent_int(0) - top;
    int const width = in.extent_int(1) - left;
    int const x = team.team_rank() % side;
    int const first_y = team.team_rank() / side;

    float held[each];
    LOCKSTEP_UNROLL
    for (int k = 0; k < each; ++k) {
      int const y = first_y + k * rows_at_once;
      held[k] = Whole || (y < height && x < width) ? in(top + y, left + x) : 0;
    }
    LOCKSTEP_UNROLL
    for (int k = 0; k < each; ++k) {
      tile.at[first_y + k * rows_at_once][x] = held[k];
    }
    team.team_barrier();
    LOCKSTEP_UNROLL
    for (int k = 0; k < each; ++k) {
      int const y = first_y + k * rows_at_once;
      if (Whole || (y < width && x < height)) out(left + y, top + x) = tile.at[x][y];
    }
  }

  KOKKOS_FUNCTION int tiles_along(int axis) const { return (in.extent_int(axis) - 1) / side + 1; }

  KOKKOS_FUNCTION void operator()(Policy::member_type const& team) const {
    auto& tile = *lockstep::tuned::take_scratch<Tile>(team, 1);
    int const top = team.league_rank() % tiles_along(0) * side;
    int const left = team.league_rank() / tiles_along(0) * side;
    if (side <= in.extent_int(0) - top && side <= in.extent_int(1) - left) {
      transpose_tile<true>(team, tile, top, left);
    } else {
      transpose_tile<false>(team, tile, top, left);
    }
  }

  void launch() const {
    Policy policy(tiles_along(0) * tiles_along(1), threads);
    policy.set_scratch_size(0, Kokkos::PerTeam(lockstep::tuned::scratch_bytes<Tile>(1)));
    Kokkos::parallel_for("transpose::tiles", policy, *this);
  }
};

}  // namespace lab::detail
