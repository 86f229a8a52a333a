// With one element an iteration, a thread has one load in flight and one chain of additions. Both
// versions here keep many of each going.
#include <algorithm>
#include <numeric>

#include "bench/on_cpu.hpp"
#include "kernels/ours.hpp"
#include "tuned/packet.hpp"
#include "tuned/scratch.hpp"
#include "tuned/workspace.hpp"
#include "warp/unroll.hpp"
#include "warp/warp.hpp"

namespace lockstep::bench::ours {
namespace {

// Each team adds up a run of whole tiles, and writes one sum.
struct SumOfTiles {
  static constexpr int threads = 256;
  static constexpr int loads = 8;  // Of 16 bytes each, all begun before the first is used.
  static constexpr int tile = 2 * loads * threads;
  using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<threads>>;
  struct Shared {
    double of_warp[threads / warp::width];
  };

  double const* x;
  Index n;
  Index each;
  double* sums;

  KOKKOS_FUNCTION double threads_part(Index first, Index end, int thread) const {
    double part = 0;
    for (; tuned::starts_packet<2>(x) && first + tile <= end; first += tile) {
      tuned::Packet<double, 2> pairs[loads];
      LOCKSTEP_UNROLL
      for (int k = 0; k < loads; ++k) {
        pairs[k] = tuned::load_packet<2>(x + first + 2 * thread + 2 * k * threads);
      }
      LOCKSTEP_UNROLL
      for (auto const& pair : pairs) {
        part += pair.at[0] + pair.at[1];
      }
    }
    for (Index i = first + thread; i < end; i += threads) {
      part += x[i];
    }
    return part;
  }

  KOKKOS_FUNCTION void operator()(Policy::member_type const& team) const {
    auto& shared = *tuned::take_scratch<Shared>(team, 1);
    int const thread = team.team_rank();
    Index const first = team.league_rank() * each;
    double const part = warp::sum(threads_part(first, Kokkos::min(first + each, n), thread));
    if (warp::lane() == 0) shared.of_warp[thread / warp::width] = part;
    team.team_barrier();
    if (thread != 0) return;
    double whole = 0;
    for (double const one : shared.of_warp) {
      whole += one;
    }
    sums[team.league_rank()] = whole;
  }

  void launch(Index teams) const {
    Policy policy(static_cast<int>(teams), threads);
    policy.set_scratch_size(0, Kokkos::PerTeam(tuned::scratch_bytes<Shared>(1)));
    Kokkos::parallel_for("sum::tiles", policy, *this);
  }
};

// parallel_reduce launches only the blocks that fit at once, so the slowest sets its time. Here
// there are several times as many, which the GPU deals out as others finish. One team then adds up
// their sums, always in the same order.
void sum_on_gpu(double const* x, Index n, double* total) {
  constexpr Index tile = SumOfTiles::tile;
  constexpr Index most_teams = 2 * tile;
  if (n <= most_teams) return SumOfTiles{x, n, n, total}.launch(1);
  Index const each = ((n - 1) / (most_teams * tile) + 1) * tile;
  Index const teams = (n - 1) / each + 1;
  auto const sums = tuned::workspace<SumOfTiles, double>("sum::of_teams", teams);
  SumOfTiles{x, n, each, sums.data()}.launch(teams);
  SumOfTiles{sums.data(), teams, teams, total}.launch(1);
}

// A core's prefetcher stops at the end of each page. With four places read at once, three go on.
double sum_of_piece(double const* x, Index n) {
  constexpr int places = 4;
  constexpr int lanes = 16;
  Index const apart = n / (places * lanes) * lanes;
  double sums[lanes] = {};
  for (Index i = 0; i < apart; i += lanes) {
    for (int lane = 0; lane < lanes; ++lane) {
      auto const* const at = x + i + lane;
      sums[lane] += (at[0] + at[apart]) + (at[2 * apart] + at[3 * apart]);
    }
  }
  return std::accumulate(x + places * apart, x + n, std::accumulate(sums, sums + lanes, 0.0));
}

void sum_on_cpu(double const* x, Index n, double& total) {
  constexpr Index piece = 1 << 15;
  Kokkos::parallel_reduce(
      "sum::pieces", pieces_on_cpu((n + piece - 1) / piece),
      [=](Index p, double& part) {
        part += sum_of_piece(x + p * piece, std::min(piece, n - p * piece));
      },
      total);
}

}  // namespace

void sum(Kokkos::View<double const*> x, Kokkos::View<double> total) {
  if (warp::on_gpu) return sum_on_gpu(x.data(), x.extent(0), total.data());
  sum_on_cpu(x.data(), x.extent(0), *total.data());
}

}  // namespace lockstep::bench::ours
