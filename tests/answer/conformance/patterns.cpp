#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

namespace conformance {

struct Twice {};
struct Tagged {
  KOKKOS_FUNCTION void operator()(int i) const { values(i) += 1; }
  KOKKOS_FUNCTION void operator()(Twice /*tag*/, int i) const { values(i) *= 2; }
  void subtract(int amount) const {
    Kokkos::parallel_for(
        "subtract", values.size(), KOKKOS_CLASS_LAMBDA(int i) { values(i) -= amount; });
  }
  Kokkos::View<int*> values;
};

struct Largest {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(int i, int& best) const { best = Kokkos::max(best, -5 - i); }
  KOKKOS_FUNCTION void init(int& best) const { best = -1000; }
  KOKKOS_FUNCTION void join(int& into, int const& from) const { into = Kokkos::max(into, from); }
};

struct Remainders {
  using value_type = int[];
  KOKKOS_FUNCTION void operator()(int i, value_type counts) const { ++counts[i % 3]; }
  unsigned value_count = 3;
};

}  // namespace conformance

TEST_CASE("functors, tags and class lambdas") {
  conformance::Tagged const functor{counting(3)};
  Kokkos::parallel_for("plain", 3, functor);
  Kokkos::parallel_for("tagged", Kokkos::RangePolicy<conformance::Twice>(1, 3), functor);
  functor.subtract(1);
  CHECK(values_of(functor.values) == std::vector{0, 3, 5});
}

TEST_CASE("an MDRange visits each point once") {
  Kokkos::View<int***> const visits("visits", 19, 5, 3);
  Kokkos::parallel_for(
      "visit", Kokkos::MDRangePolicy<Kokkos::Rank<3>>({0, 0, 0}, {19, 5, 3}, {4, 2, 2}),
      KOKKOS_LAMBDA(int i, int j, int k) { ++visits(i, j, k); });
  CHECK(values_of(visits) == std::vector(19 * 5 * 3, 1));

  int sum = 0;
  using Rows = Kokkos::Rank<2, Kokkos::Iterate::Right, Kokkos::Iterate::Right>;
  Kokkos::parallel_reduce(
      "sum", Kokkos::MDRangePolicy<Rows>({1, 2}, {41, 5}),
      KOKKOS_LAMBDA(int i, int j, int& partial) { partial += i * j; }, sum);
  CHECK(sum == 820 * 9);
}

TEST_CASE("built-in reducers, alone and combined") {
  auto const x = counting(1000);
  Kokkos::MaxLoc<int, int>::value_type peak{};
  Kokkos::parallel_reduce(
      "peak", 1000,
      KOKKOS_LAMBDA(int i, Kokkos::MaxLoc<int, int>::value_type& best) {
        int const height = -Kokkos::abs(x(i) - 617);
        if (height > best.val) {
          best.val = height;
          best.loc = i;
        }
      },
      Kokkos::MaxLoc<int, int>(peak));
  CHECK(peak.loc == 617);

  double sum = 0;
  int least = 0;
  Kokkos::parallel_reduce(
      "both", Kokkos::RangePolicy<>(3, 1000),
      KOKKOS_LAMBDA(int i, double& partial, int& low) {
        partial += x(i);
        low = Kokkos::min(low, x(i));
      },
      sum, Kokkos::Min<int>(least));
  CHECK(sum == 499'497);
  CHECK(least == 3);

  Kokkos::parallel_reduce("empty", 0, KOKKOS_LAMBDA(int, int&){}, Kokkos::Max<int>(least));
  CHECK(least == std::numeric_limits<int>::lowest());
}

TEST_CASE("reductions with a join, of an array, and into a View") {
  int largest = 0;
  Kokkos::parallel_reduce("largest", 300, conformance::Largest{}, largest);
  CHECK(largest == -5);

  std::vector<int> counts(3);
  Kokkos::View<int*, Kokkos::HostSpace> const result(counts.data(), 3);
  Kokkos::parallel_reduce("remainders", 301, conformance::Remainders{}, result);
  Kokkos::fence();
  CHECK(counts == std::vector{101, 100, 100});

  Kokkos::View<int> const total("total");
  Kokkos::parallel_reduce(
      "total", 300, KOKKOS_LAMBDA(int, int& partial) { partial += 2; }, total);
  CHECK(on_host(total)() == 600);
}

TEST_CASE("a scan in place gives prefixes and the total") {
  auto const x = counting(1000);
  int total = 0;
  Kokkos::parallel_scan(
      "scan", 1000,
      KOKKOS_LAMBDA(int i, int& prefix, bool final) {
        int const value = x(i);
        if (final) x(i) = prefix;
        prefix += value;
      },
      total);
  CHECK(total == 499'500);
  CHECK(values_of(x) == tabulate(1000, [](int i) { return i * (i - 1) / 2; }));
}

TEST_CASE("atomics lose no update") {
  Kokkos::View<int*> const cells("cells", 5);
  Kokkos::View<int*, Kokkos::MemoryTraits<Kokkos::Atomic>> const atomic = cells;
  Kokkos::parallel_for(
      "update", 500, KOKKOS_LAMBDA(int i) {
        Kokkos::atomic_add(&cells(0), 2);
        Kokkos::atomic_max(&cells(1), i);
        Kokkos::atomic_fetch_or(&cells(2), 1 << (i % 4));
        atomic(3) += 1;
        for (int seen = cells(4), assumed = -1; seen != assumed;) {
          assumed = seen;
          seen = Kokkos::atomic_compare_exchange(&cells(4), assumed, assumed + 3);
        }
      });
  CHECK(values_of(cells) == std::vector{1000, 499, 15, 500, 1500});
}

TEST_CASE("the last iteration to arrive sees what the others wrote") {
  constexpr int n = 2000;
  Kokkos::View<int*> const parts("parts", n);
  Kokkos::View<int*> const arrived_and_sum("arrived_and_sum", 2);
  Kokkos::parallel_for(
      "gather", n, KOKKOS_LAMBDA(int i) {
        parts(i) = 3;
        Kokkos::memory_fence();
        if (Kokkos::atomic_fetch_add(&arrived_and_sum(0), 1) < n - 1) return;
        Kokkos::memory_fence();
        for (int k = 0; k < n; ++k) {
          arrived_and_sum(1) += parts(k);
        }
      });
  CHECK(values_of(arrived_and_sum) == std::vector{n, 3 * n});
}

TEST_CASE("a ScatterView adds to what was there") {
  auto const counts = counting(3);
  auto const scatter = Kokkos::Experimental::create_scatter_view(counts);
  Kokkos::parallel_for(
      "scatter", 300, KOKKOS_LAMBDA(int i) {
        auto access = scatter.access();
        access(i % 3) += 1;
      });
  Kokkos::View<int*> total = counts;
  Kokkos::Experimental::contribute(total, scatter);
  CHECK(values_of(counts) == std::vector{100, 101, 102});
}

TEST_CASE("a random pool draws uniformly, and sort orders the draws") {
  constexpr int n = 3000;
  Kokkos::Random_XorShift64_Pool<> const pool(17);
  Kokkos::View<double*> const draws("draws", n);
  Kokkos::parallel_for(
      "draw", n, KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state();
        draws(i) = generator.drand(2, 4);
        pool.free_state(generator);
      });
  auto expected = values_of(draws);
  std::sort(expected.begin(), expected.end());
  CHECK(std::adjacent_find(expected.begin(), expected.end()) == expected.end());
  CHECK(expected[n / 2] == Approx(3).margin(0.15));
  Kokkos::sort(draws);
  CHECK(values_of(draws) == expected);
}

TEST_CASE("mathematical functions and constant tables work in kernels") {
  Kokkos::View<double*> const results("results", 3);
  Kokkos::parallel_for(
      "calculate", 3, KOKKOS_LAMBDA(int i) {
        constexpr double sides[] = {3, 5, 8};
        Kokkos::Array<double, 3> const others{4, 12, 15};
        results(i) = Kokkos::sqrt(sides[i] * sides[i] + Kokkos::pow(others[i], 2.0));
      });
  CHECK(values_of(results)[2] == Approx(17));
}

TEST_CASE("a host kernel works on host memory") {
  std::vector<int> values(200);
  Kokkos::parallel_for("host", Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 200),
                       [&](int i) { values[i] = 2 * i; });
  Kokkos::fence();
  CHECK(values[199] == 398);
}
