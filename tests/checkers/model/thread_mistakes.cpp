// Mistakes between iterations, and within teams.
#include "mistakes.hpp"
#include "warp/warp.hpp"

using Ints = Kokkos::View<int*>;

namespace {

Policy with_scratch(int teams, std::size_t bytes) {
  return Policy(teams, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(bytes));
}

}  // namespace

MISTAKE(histogram_without_atomics, race, "counts(0) at {0}, while iteration 0 writes it") {
  Ints const counts("counts", 2);
  Kokkos::parallel_for(
      "count", 64, KOKKOS_LAMBDA(int i) {
        counts(i / 32) += 1;  // here
      });
  return values_of(counts) == std::vector{32, 32};
}

MISTAKE(shared_temporary, race, "temporary()") {
  Kokkos::View<int> const temporary("temporary");
  auto const x = counting(64);
  Kokkos::parallel_for(
      "double", 64, KOKKOS_LAMBDA(int i) {
        temporary() = x(i);  // here
        x(i) += temporary();
      });
  return values_of(x)[63] == 126;
}

MISTAKE(reads_neighbour_in_place, race, "Iterations run at the same time") {
  Ints const x("x", 64);
  Kokkos::parallel_for(
      "chain", 64, KOKKOS_LAMBDA(int i) {
        if (i % 32 > 0) x(i) = x(i - 1) + 1;  // here
      });
  return values_of(x)[31] == 31;
}

MISTAKE(swaps_through_a_helper, race, "counting(") {
  auto const x = counting(2);
  Kokkos::parallel_for(
      "reverse", 2, KOKKOS_LAMBDA(int i) {
        Kokkos::kokkos_swap(x(i), x(1 - i));  // here
      });
  return values_of(x) == std::vector{0, 1};
}

MISTAKE(clears_counter_in_same_kernel, race, "An atomic is safe only against other atomics") {
  Ints const counts("counts", 2);
  Kokkos::parallel_for(
      "count", 2048, KOKKOS_LAMBDA(int i) {
        if (i % 1024 == 0) counts(i / 1024) = 0;   // here
        Kokkos::atomic_add(&counts(i / 1024), 1);  // here
      });
  return values_of(counts) == std::vector{1024, 1024};
}

MISTAKE(volatile_update, race, "counts(0)") {
  Ints const counts("counts", 2);
  Kokkos::parallel_for(
      "count", 64, KOKKOS_LAMBDA(int i) {
        int volatile& count = counts(i / 32);
        count = count + 1;  // here
      });
  return values_of(counts) == std::vector{32, 32};
}

MISTAKE(scan_writes_early, early_scan_write, "in a pass that is not final") {
  Ints const out("out", 1000);
  Kokkos::parallel_scan(
      "scan", 1000, KOKKOS_LAMBDA(int i, int& sum, bool) {
        out(i) = sum;  // here
        sum += 1;
      });
  return values_of(out)[999] == 999;
}

MISTAKE(nested_scan_counts_early, early_scan_write, "writes visits(0)") {
  Ints const visits("visits", 8);
  Kokkos::parallel_for(
      "scan", Policy(1, 1, 8), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, 8), [&](int i, int& sum, bool) {
          visits(i) += 1;  // here
          sum += 1;
        });
      });
  return values_of(visits) == std::vector(8, 1);
}

MISTAKE(no_barrier_after_filling, race, "Put team.team_barrier() between the two") {
  Ints const out("out", 1024);
  Kokkos::parallel_for(
      "reverse", with_scratch(1, Scratch<int*>::shmem_size(1024)), KOKKOS_LAMBDA(Team const& team) {
        Scratch<int*> const tile(team.team_scratch(0), 1024);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 1024), [&](int i) {
          tile(i) = i;  // here
        });
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 1024), [&](int i) {
          out(i) = tile(1023 - i);  // here
        });
      });
  return values_of(out) == tabulate(1024, [](int i) { return 1023 - i; });
}

MISTAKE(no_barrier_before_refilling, race, "a second barrier") {
  Ints const out("out", 128);
  Kokkos::parallel_for(
      "tiles", with_scratch(1, Scratch<int*>::shmem_size(128)), KOKKOS_LAMBDA(Team const& team) {
        Scratch<int*> const tile(team.team_scratch(0), 128);
        for (int round = 0; round < 8; ++round) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 128), [&](int i) {
            tile(i) = round;  // here
          });
          team.team_barrier();
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 128), [&](int i) {
            out(i) += tile(127 - i);  // here
          });
        }
      });
  return values_of(out) == std::vector(128, 28);
}

MISTAKE(scratch_not_cleared, uninitialised, "reads scratch(0)") {
  Ints const out("out", 1);
  Kokkos::parallel_for(
      "add", with_scratch(1, Scratch<int*>::shmem_size(1)), KOKKOS_LAMBDA(Team const& team) {
        Scratch<int*> const sum(team.team_scratch(0), 1);
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          sum(0) += 5;  // here
          out(0) = sum(0);
        });
      });
  return values_of(out)[0] == 5;
}

MISTAKE(scratch_sized_by_team, out_of_bounds, "uses scratch(16), but scratch has extent 16") {
  Ints const out("out", 1);
  Kokkos::parallel_for(
      "stage", with_scratch(1, Scratch<int*>::shmem_size(16)), KOKKOS_LAMBDA(Team const& team) {
        Scratch<int*> const slots(team.team_scratch(0), 16);
        slots(team.team_rank()) = 1;  // here
        team.team_barrier();
        Kokkos::single(Kokkos::PerTeam(team), [&] { out(0) = slots(0); });
      });
  return values_of(out)[0] == 1;
}

MISTAKE(scratch_without_padding, out_of_bounds, "takes 5 bytes more scratch at level 0") {
  Ints const out("out", 1);
  Kokkos::parallel_for(
      "stage", with_scratch(1, 3 + 2 * sizeof(double)), KOKKOS_LAMBDA(Team const& team) {
        Scratch<char*> const flags(team.team_scratch(0), 3);
        Scratch<double*> const values(team.team_scratch(0), 2);  // here
        Kokkos::single(Kokkos::PerTeam(team), [&] { out(0) = values.data() != nullptr ? 1 : 0; });
      });
  return values_of(out)[0] == 1;
}

MISTAKE(no_single_for_team, race, "Kokkos::single(Kokkos::PerTeam(team)") {
  Ints const visits("visits", 2);
  Kokkos::parallel_for(
      "visit", Policy(2, Kokkos::AUTO), KOKKOS_LAMBDA(Team const& team) {
        visits(team.league_rank()) += 1;  // here
      });
  return values_of(visits) == std::vector{1, 1};
}

MISTAKE(no_single_for_thread, race, "Kokkos::single(Kokkos::PerThread(team)") {
  Ints const visits("visits", 64);
  Kokkos::parallel_for(
      "visit", Policy(1, Kokkos::AUTO, 8), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) {
          visits(i) += 1;  // here
        });
      });
  return values_of(visits) == std::vector(64, 1);
}

MISTAKE(barrier_orders_only_a_team, race, "Teams run at the same time") {
  Ints const x("x", 64);
  Kokkos::parallel_for(
      "chain", Policy(64, Kokkos::AUTO), KOKKOS_LAMBDA(Team const& team) {
        int const k = team.league_rank();
        team.team_barrier();
        if (team.team_rank() == 0 && k % 32 > 0) x(k) = x(k - 1) + 1;  // here
      });
  return values_of(x)[31] == 31;
}

MISTAKE(barrier_in_nested_range, divergent_barrier, "ends without reaching it") {
  Ints const x("x", 200);
  Kokkos::parallel_for(
      "fill", Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 200), [&](int i) {
          x(i) = 1;
          team.team_barrier();  // here
        });
      });
  return values_of(x) == std::vector(200, 1);
}

MISTAKE(reduction_in_single, divergent_barrier, "waits at the reduction") {
  Ints const out("out", 1);
  Kokkos::parallel_for(
      "sum", Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(Team const& team) {
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          auto const count = [](int, int& sum) { ++sum; };
          Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 200), count, out(0));  // here
        });
      });
  return values_of(out)[0] == 200;
}

MISTAKE(shuffle_in_branch, divergent_barrier, "Every lane of a warp") {
  Ints const out("out", 1);
  Kokkos::parallel_for(
      "sum", Policy(1, lockstep::warp::width), KOKKOS_LAMBDA(Team const& team) {
        if (team.team_rank() == 0) out(0) = lockstep::warp::sum(1);  // here
      });
  return values_of(out)[0] == lockstep::warp::width;
}

namespace {

// Each team waits for the one before it, and adds one to its total.
bool hand_on(bool fence_after_writing, bool fence_before_reading) {
  Ints const tickets("tickets", 1);
  Ints const ready("ready", 65);
  Ints const totals("totals", 65);
  Kokkos::parallel_for(
      "chain", Policy(64, 1), KOKKOS_LAMBDA(Team const&) {
        int const k = Kokkos::atomic_fetch_add(&tickets(0), 1);
        while (k > 0 && Kokkos::atomic_load(&ready(k)) == 0) {
        }
        if (fence_before_reading) Kokkos::memory_fence();
        totals(k + 1) = totals(k) + 1;  // here
        if (fence_after_writing) Kokkos::memory_fence();
        Kokkos::atomic_store(&ready(k + 1), 1);
      });
  return values_of(totals)[64] == 64;
}

}  // namespace

MISTAKE(flag_set_without_fence, race, "To hand data over") { return hand_on(false, true); }
MISTAKE(flag_read_without_fence, race, "It has seen the other's atomic") {
  return hand_on(true, false);
}

MISTAKE(too_much_level_0_scratch, bad_launch, "bytes of scratch at level 0") {
  auto const nothing = KOKKOS_LAMBDA(Team const&){};
  Kokkos::parallel_for("large", with_scratch(1, 300'000), nothing);  // here
  return true;
}

MISTAKE(tile_too_large, bad_launch, "its tile has 4096 elements") {
  Kokkos::View<int**> const a("a", 64, 64);
  auto const set = KOKKOS_LAMBDA(int i, int j) { a(i, j) = 1; };
  using Tiles = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
  Kokkos::parallel_for("set", Tiles({0, 0}, {64, 64}, {64, 64}), set);  // here
  return values_of(a) == std::vector(64 * 64, 1);
}

MISTAKE(range_beyond_32_bits, bad_launch, "does not fit the policy's index type") {
  constexpr auto first = std::int64_t{1} << 32;
  std::int64_t sum = 0;
  auto const add = KOKKOS_LAMBDA(std::int64_t i, std::int64_t & partial) { partial += i; };
  Kokkos::parallel_reduce("far", Kokkos::RangePolicy<>(first, first + 2), add, sum);  // here
  return sum == 2 * first + 1;
}
