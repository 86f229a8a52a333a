// A tile of 128 x 128 sums in the registers of one team, to which it adds products of slices that
// lie in scratch. Hopper has instructions for just this, which are the only way to its tensor
// cores' full speed. Elsewhere each of the team's warps keeps 4 x 4 tiles of warp/matrix.hpp.
#pragma once

#include <Kokkos_Core.hpp>

#include "tuned/async_copy.hpp"
#include "tuned/launch_bounds.hpp"
#include "warp/matrix.hpp"
#include "warp/unroll.hpp"

namespace lockstep::tuned::team_tile {

inline constexpr int warps_across = warp::on_gpu ? 2 : 1;
inline constexpr int threads = warps_across * warps_across * warp::width;
inline constexpr int span = warps_across * 4 * warp::tile_size;
inline constexpr int depth = 2 * warp::tile_size;

// The teams whose registers fit on a multiprocessor. Only Hopper needs none for a and b.
inline constexpr int resident = compute_capability == 90 ? 3 : 2;

// Slices are filled a run of eight halves at a time.
inline constexpr int run = sizeof(Words) / sizeof(warp::Half);
inline constexpr int a_runs = depth / run;  // In a row.
inline constexpr int b_runs = span / run;

// `span` rows of a and as many columns of b, both for `depth` values of the inner index. The host
// asks for the scratch, so every GPU's slices have one size, although their order differs.
class alignas(warp::on_gpu ? 1024 : 32) Slices {
 public:
  KOKKOS_FUNCTION Words& a(int row, int nth_run);
  KOKKOS_FUNCTION Words& b(int row, int nth_run);

 private:
  Words runs_[span * (a_runs + 1) + depth * (b_runs + 1)];
};

}  // namespace lockstep::tuned::team_tile

// Each of these defines Slices::a and b, and the class Sums, on which every thread calls:
//   Sums(rank)         Zeros. `rank` is the thread's place in its team, which has `threads`.
//   hand_over()        After its own copies have arrived, and before the team's barrier.
//   start_adding(s)    Begins to add the product of the slices.
//   finish_adding()    Waits for that. After the next barrier the slices may be overwritten.
//   store(corner, stride, rows, columns)   Writes as much of the tile, in multiples of 16.
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
#include "tuned/team_tile_hopper.hpp"
#else
#include "tuned/team_tile_portable.hpp"
#endif
