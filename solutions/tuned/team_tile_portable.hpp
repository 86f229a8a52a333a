// The part of team_tile.hpp for any machine but Hopper: a square of warps, each with 4 x 4 tiles.
#pragma once

#include "tuned/team_tile.hpp"

namespace lockstep::tuned::team_tile {

// A tile is read eight rows at a time. With an odd number of runs to a row, those eight lie in
// different banks.
KOKKOS_INLINE_FUNCTION Words& Slices::a(int row, int nth_run) {
  return runs_[row * (a_runs + 1) + nth_run];
}
KOKKOS_INLINE_FUNCTION Words& Slices::b(int row, int nth_run) {
  return runs_[span * (a_runs + 1) + row * (b_runs + 1) + nth_run];
}

class Sums {
 public:
  KOKKOS_FUNCTION explicit Sums(int rank)
      : top_(rank / warp::width / warps_across * block * warp::tile_size),
        left_(rank / warp::width % warps_across * block * warp::tile_size) {
    LOCKSTEP_UNROLL
    for (auto& tile : tiles_) {
      warp::fill(tile, 0.0F);
    }
  }

  KOKKOS_FUNCTION void hand_over() {}

  KOKKOS_FUNCTION void start_adding(Slices& slices) {
    LOCKSTEP_UNROLL
    for (int p = 0; p < depth; p += warp::tile_size) {
      warp::TileA from_a[block];
      warp::TileB from_b[block];
      LOCKSTEP_UNROLL
      for (int r = 0; r < block; ++r) {
        warp::load(from_a[r], halves(slices.a(top_ + r * warp::tile_size, p / run)),
                   (a_runs + 1) * run);
        warp::load(from_b[r], halves(slices.b(p, (left_ + r * warp::tile_size) / run)),
                   (b_runs + 1) * run);
      }
      LOCKSTEP_UNROLL
      for (int at = 0; at < block * block; ++at) {
        warp::multiply_add(tiles_[at], from_a[at / block], from_b[at % block]);
      }
    }
  }

  KOKKOS_FUNCTION void finish_adding() {}

  KOKKOS_FUNCTION void store(float* corner, int stride, int rows, int columns) const {
    LOCKSTEP_UNROLL
    for (int at = 0; at < block * block; ++at) {
      int const row = top_ + at / block * warp::tile_size;
      int const column = left_ + at % block * warp::tile_size;
      if (row < rows && column < columns) {
        warp::store(tiles_[at], corner + std::ptrdiff_t{row} * stride + column, stride);
      }
    }
  }

 private:
  static constexpr int block = 4;

  KOKKOS_FUNCTION static warp::Half const* halves(Words const& first) {
    return reinterpret_cast<warp::Half const*>(&first);
  }

  int top_;
  int left_;
  warp::TileC tiles_[block * block];
};

}  // namespace lockstep::tuned::team_tile
