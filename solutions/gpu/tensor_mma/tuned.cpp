// tensor_mma, tuned. Its steps, with the share of cuBLAS's speed on an H100 for n = 4,096:
//   0.43  Four warps share slices of a and b through scratch, which halves the bytes loaded. There
//         are two sets of slices, and the next is on its way while this one is multiplied.
//   0.56  Step 1: the team multiplies as one, with Hopper's wgmma, and the slices bypass the
//         registers. So three teams fit on a multiprocessor, and take turns at its tensor cores.
//   0.58  Step 2: teams that run together cover a compact part of c.
//   0.63  Step 3: later slices are fetched into L2 beforehand.
#include "tensor_mma.hpp"

#include "tuned/cache_hints.hpp"
#include "tuned/launch_bounds.hpp"
#include "tuned/scratch.hpp"
#include "tuned_window.hpp"
#include "warp/unroll.hpp"

namespace lab::detail {
namespace {

using tile::depth;
using tile::span;
constexpr std::size_t scratch = tuned::scratch_bytes<tile::Slices>(2);
using Policy =
    Kokkos::TeamPolicy<tuned::FittingLaunchBounds<tile::threads, tile::resident, scratch>>;

struct MultiplyTiles {
  HalfMatrix a;
  HalfMatrix b;
  FloatMatrix c;

  KOKKOS_FUNCTION int tiles_along(int axis) const { return (c.extent_int(axis) + span - 1) / span; }

  // Step 2: the league goes down a band of tiles, and then across it.
  KOKKOS_FUNCTION Place corner_of(int team) const {
    constexpr int band = 16;
    int const top = team / (band * tiles_along(1)) * band;
    int const height = Kokkos::min(int{band}, tiles_along(0) - top);
    int const nth = team - top * tiles_along(1);
    return {(top + nth % height) * span, nth / height * span};
  }

  // Step 3: a round is shorter than a trip to device memory. Many teams want each line, and they
  // share the asking: if every one asks, that is slower than if none does.
  KOKKOS_FUNCTION void prefetch(Place corner, int rank, int p) const {
    constexpr int line = 128 / sizeof(warp::Half);
    constexpr int sharers = 8;
    if (p % line != 0 || p + line > a.extent_int(1)) return;
    int const row = corner.row + rank;
    if ((rank + corner.column / span) % sharers == 0 && row < a.extent_int(0)) {
      tuned::prefetch_to_l2(&a(row, p));
    }
    int const column = corner.column + rank % 2 * line;
    if ((rank / 2 + corner.row / span) % sharers == 0 && column < b.extent_int(1)) {
      tuned::prefetch_to_l2(&b(p + rank / 2 % line, column));
    }
  }

  KOKKOS_FUNCTION void operator()(Policy::member_type const& team) const {
    auto* const slices = tuned::take_scratch<tile::Slices>(team, 2);
    Place const corner = corner_of(team.league_rank());
    int const rank = team.team_rank() & (tile::threads - 1);  // Tells the compiler its range.
    Window<tile::a_runs> of_a(a, {corner.row, 0}, rank);
    Window<tile::b_runs> of_b(b, {0, corner.column}, rank);
    auto const fetch = [&](tile::Slices& into) {
      LOCKSTEP_UNROLL
      for (int nth_copy = 0; nth_copy < span * tile::a_runs / tile::threads; ++nth_copy) {
        of_a.start_copy(nth_copy, into.a(of_a.place(nth_copy).row, of_a.place(nth_copy).column));
        of_b.start_copy(nth_copy, into.b(of_b.place(nth_copy).row, of_b.place(nth_copy).column));
      }
      of_a.move({0, tile::a_runs});
      of_b.move({depth, 0});
    };

    tile::Sums sums(rank);
    fetch(slices[0]);
    unsigned const rounds = (a.extent_int(1) + depth - 1) / depth;
    for (unsigned round = 0; round < rounds; ++round) {
      tuned::finish_copies();
      sums.hand_over();
      team.team_barrier();
      // All have finished with the other set, since they came to this barrier.
      if (round + 1 < rounds) fetch(slices[(round + 1) % 2]);
      sums.start_adding(slices[round % 2]);
      prefetch(corner, rank, static_cast<int>(round + 8) * depth);
      sums.finish_adding();
    }
    sums.store(&c(corner.row, corner.column), c.extent_int(1), c.extent_int(0) - corner.row,
               c.extent_int(1) - corner.column);
  }
};

}  // namespace
}  // namespace lab::detail

void lab::half_gemm(HalfMatrix a, HalfMatrix b, FloatMatrix c) {
  using namespace detail;
  if (a.extent(1) == 0) return Kokkos::deep_copy(c, 0.0F);
  MultiplyTiles const kernel{a, b, c};
  Policy policy(kernel.tiles_along(0) * kernel.tiles_along(1), tile::threads);
  policy.set_scratch_size(0, Kokkos::PerTeam(scratch));
  Kokkos::parallel_for("tensor_mma::staged", policy, kernel);
}
