#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

TEST_CASE("nested ranges and reductions cover a matrix") {
  Kokkos::View<int*> const sums("sums", 7);
  int total = 0;
  Kokkos::parallel_reduce(
      "rows", Policy(7, Kokkos::AUTO, 8),
      KOKKOS_LAMBDA(Team const& team, int& partial) {
        int sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 37),
            [&](int j, int& of_thread) {
              int of_lanes = 0;
              Kokkos::parallel_reduce(
                  Kokkos::ThreadVectorRange(team, 1, 12), [&](int k, int& part) { part += j * k; },
                  of_lanes);
              of_thread += of_lanes;
            },
            sum);
        int most = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamVectorRange(team, 300),
            [&](int j, int& best) { best = Kokkos::max(best, j); }, Kokkos::Max<int>(most));
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          sums(team.league_rank()) = sum + most;
          partial += 1;
        });
      },
      total);
  CHECK(total == 7);
  CHECK(values_of(sums) == std::vector(7, 666 * 66 + 299));
}

TEST_CASE("scratch at both levels is shared by a team after a barrier") {
  constexpr int n = 75;
  Kokkos::View<int**, Kokkos::LayoutRight> const out("out", 9, n);
  auto const policy =
      Policy(9, team_of(64))
          .set_scratch_size(
              0, Kokkos::PerTeam(Scratch<char*>::shmem_size(3) + Scratch<int*>::shmem_size(n)),
              Kokkos::PerThread(Scratch<int*>::shmem_size(1)))
          .set_scratch_size(1, Kokkos::PerTeam(Scratch<double*>::shmem_size(n)));
  Kokkos::parallel_for(
      "reverse", policy, KOKKOS_LAMBDA(Team const& team) {
        Scratch<char*> const padding(team.team_scratch(0), 3);
        Scratch<int*> const near(team.team_scratch(0), n);
        Scratch<int*> const own(team.thread_scratch(0), 1);
        Scratch<double*> const far(team.team_scratch(1), n);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) {
          own(0) = i;
          near(i) = own(0);
          far(i) = 100 * team.league_rank();
        });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) {
          out(team.league_rank(), i) = near(n - 1 - i) + static_cast<int>(far(n - 1 - i));
        });
      });
  CHECK(values_of(out) == tabulate(9 * n, [](int k) { return k / n * 100 + n - 1 - k % n; }));
}

TEST_CASE("scans within a team and across vector lanes") {
  Kokkos::View<int*> const by_threads("by_threads", 150);
  Kokkos::View<int*> const by_lanes("by_lanes", 21);
  Kokkos::parallel_for(
      "threads", Policy(1, team_of(64)), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, 150), [&](int i, int& sum, bool final) {
          if (final) by_threads(i) = sum;
          sum += 2;
        });
      });
  Kokkos::parallel_for(
      "lanes", Policy(1, 1, 8), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, 21),
                              [&](int i, int& sum, bool final) {
                                sum += 2;
                                if (final) by_lanes(i) = sum;
                              });
      });
  CHECK(values_of(by_threads) == tabulate(150, [](int i) { return 2 * i; }));
  CHECK(values_of(by_lanes) == tabulate(21, [](int i) { return 2 * i + 2; }));
}

TEST_CASE("single runs once and can broadcast") {
  int const size = team_of(16);
  Kokkos::View<int> const tickets("tickets");
  Kokkos::View<int**, Kokkos::LayoutRight> const seen("seen", 5, size);
  Kokkos::parallel_for(
      "ticket", Policy(5, size, 4), KOKKOS_LAMBDA(Team const& team) {
        int ticket = -1;
        Kokkos::single(
            Kokkos::PerTeam(team),
            [&](int& mine) { mine = Kokkos::atomic_fetch_add(&tickets(), 1); }, ticket);
        Kokkos::single(Kokkos::PerThread(team), [&] { ++seen(ticket, team.team_rank()); });
      });
  CHECK(values_of(seen) == std::vector(5 * size, 1));
}

TEST_CASE("teams hand a running total on within one kernel") {
  constexpr int teams = 100;
  Kokkos::View<int> const tickets("tickets");
  Kokkos::View<int*> const ready("ready", teams);
  Kokkos::View<int*> const totals("totals", teams);
  Kokkos::parallel_for(
      "chain", Policy(teams, team_of(32)), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          int const mine = Kokkos::atomic_fetch_add(&tickets(), 1);
          while (mine > 0 && Kokkos::atomic_load(&ready(mine - 1)) == 0) {
          }
          Kokkos::memory_fence();
          totals(mine) = mine > 0 ? totals(mine - 1) + 2 : 0;
          Kokkos::memory_fence();
          Kokkos::atomic_store(&ready(mine), 1);
        });
      });
  CHECK(values_of(totals) == tabulate(teams, [](int i) { return 2 * i; }));
}
