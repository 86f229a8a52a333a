#include "warp/warp.hpp"

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"
#include "warp/grid.hpp"
#include "warp/matrix.hpp"

namespace warp = lockstep::warp;

TEST_CASE("shuffles, ballots and sums across a warp") {
  constexpr int width = warp::width;
  int const size = team_of(2 * width);
  Kokkos::View<int**, Kokkos::LayoutRight> const out("out", 8, size);
  Kokkos::parallel_for(
      "warp", Policy(1, size), KOKKOS_LAMBDA(Team const& team) {
        int const me = team.team_rank();
        out(0, me) = warp::shuffle(me, 0);
        out(1, me) = static_cast<int>(warp::shuffle_down(1.0 * me, 1));
        out(2, me) = warp::shuffle_up(me, 1);
        out(3, me) =
            warp::count(warp::ballot(warp::lane() % 2 == 0) & warp::lanes_below(warp::lane()));
        out(4, me) = warp::sum(2);
        out(5, me) = warp::inclusive_sum(2);
        out(6, me) = warp::max(me);
        out(7, me) = warp::first(warp::ballot(warp::lane() >= width / 2));
      });
  CHECK(values_of(out) == tabulate(8 * size, [&](int k) {
          int const me = k % size;
          int const lane = me % width;
          return std::vector{me - lane,
                             lane + 1 < width ? me + 1 : me,
                             lane > 0 ? me - 1 : me,
                             (lane + 1) / 2,
                             2 * width,
                             2 * lane + 2,
                             me - lane + width - 1,
                             width / 2}[k / size];
        }));
}

TEST_CASE("every half converts to a float and back, and rounding goes to even") {
  int changed = 0;
  Kokkos::parallel_reduce(
      "halves", 0x7c01,
      KOKKOS_LAMBDA(int bits, int& count) {
        auto const half = static_cast<warp::Half>(bits);
        count += warp::to_half(warp::to_float(half)) != half ? 1 : 0;
        if (bits >= 0x7bff) return;
        float const next = warp::to_float(static_cast<warp::Half>(bits + 1));
        auto const tie = warp::to_half((warp::to_float(half) + next) / 2);
        count += tie != static_cast<warp::Half>(bits + bits % 2) ? 1 : 0;
      },
      changed);
  CHECK(changed == 0);
  CHECK(warp::to_float(warp::to_half(-1.5F)) == -1.5F);
  CHECK(warp::to_half(1e6F) == warp::Half{0x7c00});
}

TEST_CASE("matrix tiles multiply and add") {
  constexpr int n = warp::tile_size;
  Kokkos::View<warp::Half**, Kokkos::LayoutRight> const a("a", n, 2 * n);
  Kokkos::View<float**, Kokkos::LayoutRight> const c("c", n, n);
  Kokkos::parallel_for(
      "fill", 2 * n * n,
      KOKKOS_LAMBDA(int k) { a.data()[k] = warp::to_half(static_cast<float>(k % 7 - 3)); });
  Kokkos::parallel_for(
      "multiply", Policy(1, warp::width), KOKKOS_LAMBDA(Team const&) {
        warp::TileA left;
        warp::TileB right;
        warp::TileC sum;
        warp::fill(sum, 0.5F);
        warp::load(left, &a(0, 0), 2 * n);
        warp::load(right, &a(0, n), 2 * n);
        warp::multiply_add(sum, left, right);
        warp::store(sum, c.data(), n);
      });
  CHECK(values_of(c) == tabulate(n * n, [](int at) {
          float sum = 0.5F;
          for (int k = 0; k < n; ++k) {
            sum += static_cast<float>(((at / n * 2 * n + k) % 7 - 3) *
                                      ((k * 2 * n + n + at % n) % 7 - 3));
          }
          return sum;
        }));
}

TEST_CASE("a grid barrier orders all resident teams") {
  int const teams = warp::resident_teams(warp::width);
  int const n = teams * warp::width;
  auto const values = counting(n);
  warp::GridBarrier const barrier;
  Kokkos::parallel_for(
      "rotate", Policy(teams, warp::width), KOKKOS_LAMBDA(Team const& team) {
        int const me = team.league_rank() * warp::width + team.team_rank();
        for (int round = 0; round < 3; ++round) {
          int const next = values((me + warp::width) % n);
          barrier.wait(team);
          values(me) = next;
          barrier.wait(team);
        }
      });
  CHECK(values_of(values) == tabulate(n, [&](int i) { return (i + 3 * warp::width) % n; }));
}
