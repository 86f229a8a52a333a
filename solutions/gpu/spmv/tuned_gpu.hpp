// spmv on a GPU. The gains are on an H100, for rows whose lengths follow a power law.
//
// 1. A warp multiplies a batch of entries with no regard to rows. So every lane is busy, the loads
//    are whole sectors, and each lane has 16 of every kind under way at once. That is 6% faster
//    than 4.
// 2. The products go to scratch, where a lane adds up each short row, and the warp each long one.
// 3. A warp has its own share and its own scratch, so no team ever waits at a barrier.
// 4. The matrix is read once, and says so. That leaves more of L2 to x, and gains 1%.
#pragma once

#include <climits>

#include "tuned/cache_hints.hpp"
#include "tuned/launch_bounds.hpp"
#include "tuned/scratch.hpp"
#include "tuned_shares.hpp"
#include "warp/unroll.hpp"
#include "warp/warp.hpp"

namespace lab::detail {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;

constexpr int entries_a_lane = 16;
constexpr int batch = entries_a_lane * warp::width;
constexpr int long_row = 32;
constexpr int warps_a_team = 4;

// The gaps keep rows of 4, 8 or 16 entries from all starting in the same banks.
struct Products {
  KOKKOS_FUNCTION double& operator[](unsigned k) { return padded[k + k / 16]; }
  double padded[batch + batch / 16];
};

// Some neighbouring products of a batch.
struct Span {
  int begin;
  int end;
};

// Lanes beyond the end repeat the last entry. With no branch, all the loads leave together.
KOKKOS_INLINE_FUNCTION void multiply_batch(Products& products, SparseMatrix const& a,
                                           ConstVector const& x, int first, int filled) {
  int columns[entries_a_lane];
  double values[entries_a_lane];
  LOCKSTEP_UNROLL
  for (int e = 0; e < entries_a_lane; ++e) {
    int const k = first + Kokkos::min(e * warp::width + warp::lane(), filled - 1);
    columns[e] = tuned::load_once(&a.columns(k));
    values[e] = tuned::load_once(&a.values(k));
  }
  LOCKSTEP_UNROLL
  for (int e = 0; e < entries_a_lane; ++e) {
    values[e] *= x(columns[e]);
  }
  LOCKSTEP_UNROLL
  for (int e = 0; e < entries_a_lane; ++e) {
    products[e * warp::width + warp::lane()] = values[e];
  }
}

// Each lane names a span, and gets the sum of its products.
KOKKOS_INLINE_FUNCTION double sum_spans(Products& products, Span mine) {
  bool const is_long = mine.end - mine.begin > long_row;
  double sum = 0;
  for (int k = mine.begin; k < (is_long ? 0 : mine.end); ++k) {
    sum += products[k];
  }
  for (auto waiting = warp::ballot(is_long); waiting != 0; waiting &= waiting - 1) {
    int const owner = warp::first(waiting);
    Span const theirs = warp::shuffle(mine, owner);
    double part = 0;
    for (int k = theirs.begin + warp::lane(); k < theirs.end; k += warp::width) {
      part += products[k];
    }
    part = warp::sum(part);
    if (warp::lane() == owner) sum = part;
  }
  return sum;
}

KOKKOS_INLINE_FUNCTION void multiply_share(Products& products, SparseMatrix const& a,
                                           ConstVector const& x, Vector const& y, Place from,
                                           Place to) {
  int const lane = warp::lane();
  // Lane i looks after the i-th unfinished row. The share's last row never finishes.
  auto const end_of_mine = [&](int row) {
    return lane < to.row - row ? a.row_begin(row + lane + 1) : INT_MAX;
  };
  Place at = from;
  int end = end_of_mine(at.row);
  double carried = 0;  // The sum so far of the first unfinished row.
  do {
    int const first = at.entry - at.entry % warp::width;  // So that loads start on a sector.
    int const filled = to.entry - first < batch ? to.entry - first : batch;
    if (filled > 0) multiply_batch(products, a, x, first, filled);
    warp::sync();

    int finished = 0;
    do {
      int const stop = Kokkos::min(end - first, filled);
      int const stop_before = warp::shuffle_up(stop, 1);
      double sum = sum_spans(products, {lane == 0 ? at.entry - first : stop_before, stop});
      if (lane == 0) sum += carried;
      bool const ends_here = lane < to.row - at.row && end - first <= filled;
      if (ends_here) deliver(y, at.row + lane, sum, from, to);

      finished = warp::count(warp::ballot(ends_here));
      carried = finished < warp::width ? warp::shuffle(sum, finished) : 0.0;
      at = {at.row + finished, first + warp::shuffle(stop, warp::width - 1)};
      end = end_of_mine(at.row);  // It arrives while the next batch does.
    } while (finished == warp::width);
    warp::sync();
  } while (at.entry < to.entry);
  if (lane == 0) deliver(y, to.row, carried, from, to);
}

// A template, so that a CPU's compiler never meets its kernel.
template <class Space = Kokkos::DefaultExecutionSpace>
void multiply_by_warps(SparseMatrix const& a, ConstVector const& x, Vector const& y) {
  constexpr std::size_t scratch = tuned::scratch_bytes<Products>(warps_a_team);
  using Policy =
      Kokkos::TeamPolicy<Space, tuned::FittingLaunchBounds<warps_a_team * warp::width, 4, scratch>>;
  // A small matrix gets short shares, to have enough of them to fill the GPU.
  std::int64_t const to_fill = steps_of(a) * warp::width / Space().concurrency();
  auto const places = cut(a, y, Kokkos::clamp<std::int64_t>(to_fill, batch, 4 * batch));
  int const shares = places.extent_int(0) - 1;
  Policy policy((shares + warps_a_team - 1) / warps_a_team, warps_a_team, warp::width);
  policy.set_scratch_size(0, Kokkos::PerTeam(scratch));

  Kokkos::parallel_for(
      "spmv::warps", policy, KOKKOS_LAMBDA(typename Policy::member_type const& team) {
        Products& products = tuned::take_scratch<Products>(team, warps_a_team)[team.team_rank()];
        int const share = team.league_rank() * warps_a_team + team.team_rank();
        if (share < shares) multiply_share(products, a, x, y, places(share), places(share + 1));
      });
}

}  // namespace lab::detail
