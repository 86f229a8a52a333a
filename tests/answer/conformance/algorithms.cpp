// Each of Kokkos's standard algorithms must agree with the standard library's, on random input.
#include <Kokkos_StdAlgorithms.hpp>
#include <numeric>
#include <random>

#include "device_values.hpp"
#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

namespace KE = Kokkos::Experimental;

namespace algorithm_tests {

using Numbers = std::vector<int>;
using Ints = Kokkos::View<int*>;

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int x) const { return x % 2 != 0; }
};
struct Twice {
  KOKKOS_FUNCTION int operator()(int x) const { return 2 * x; }
};
struct Increment {
  KOKKOS_FUNCTION void operator()(int& x) const { ++x; }
};
struct Seven {
  KOKKOS_FUNCTION int operator()() const { return 7; }
};
struct Larger {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a < b ? b : a; }
};
struct Above {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

// Few distinct values, so that ties and runs are common.
Numbers random_numbers(int n, unsigned seed) {
  std::mt19937 random(seed);
  return tabulate(n, [&](int) { return static_cast<int>(random() % 5) - 1; });
}

Numbers front(Ints const& view, std::ptrdiff_t n) {
  auto values = values_of(view);
  values.resize(n);
  return values;
}

}  // namespace algorithm_tests

using namespace algorithm_tests;

TEST_CASE("the algorithms that search agree with the standard library") {
  int const n = GENERATE(1, 2, 7, 150);
  Kokkos::DefaultExecutionSpace const space;
  auto const x = random_numbers(n, n);
  auto const y = random_numbers(std::min(n, 2), 1);
  auto const v = on_device(x);
  auto const w = on_device(y);
  auto const b = x.begin();
  auto const e = x.end();
  auto const at = [&](auto found) { return b + (found - KE::begin(v)); };

  CHECK(at(KE::find(space, v, 3)) == std::find(b, e, 3));
  CHECK(at(KE::find_if("label", space, KE::begin(v), KE::end(v), IsOdd())) ==
        std::find_if(b, e, IsOdd()));
  CHECK(KE::count(space, KE::cbegin(v), KE::cend(v), 2) == std::count(b, e, 2));
  CHECK(KE::all_of(space, v, IsOdd()) == std::all_of(b, e, IsOdd()));
  CHECK(KE::any_of(space, v, IsOdd()) == std::any_of(b, e, IsOdd()));
  CHECK(at(KE::adjacent_find(space, v)) == std::adjacent_find(b, e));
  CHECK(at(KE::mismatch(space, v, w).first) == std::mismatch(b, e, y.begin(), y.end()).first);
  CHECK(KE::equal(space, KE::begin(v), KE::end(v), KE::begin(v)));
  CHECK(KE::equal(space, v, on_device(Numbers(x.rbegin(), x.rend()))) ==
        std::equal(b, e, x.rbegin()));
  CHECK(KE::lexicographical_compare(space, v, w) == (x < y));
  CHECK(at(KE::search(space, v, w)) == std::search(b, e, y.begin(), y.end()));
  CHECK(at(KE::find_end(space, v, w)) == std::find_end(b, e, y.begin(), y.end()));
  CHECK(at(KE::find_first_of(space, v, w)) == std::find_first_of(b, e, y.begin(), y.end()));
  CHECK(at(KE::search_n(space, v, std::min(n, 2), 1)) == std::search_n(b, e, std::min(n, 2), 1));
  CHECK(at(KE::is_sorted_until(space, v)) == std::is_sorted_until(b, e));
  CHECK(KE::is_sorted(space, v, Above()) == std::is_sorted(b, e, Above()));
  CHECK(KE::is_partitioned(space, v, IsOdd()) == std::is_partitioned(b, e, IsOdd()));
  CHECK(at(KE::max_element(space, v)) == std::max_element(b, e));
  auto const extremes = KE::minmax_element(space, v);
  CHECK(std::pair(at(extremes.first), at(extremes.second)) == std::minmax_element(b, e));
}

TEST_CASE("the algorithms that write agree with the standard library") {
  int const n = GENERATE(0, 1, 7, 150);
  Kokkos::DefaultExecutionSpace const space;
  auto x = random_numbers(n, n);
  auto const v = on_device(x);
  Ints const w("w", n);
  Numbers y(n);
  auto const b = x.begin();
  auto const e = x.end();
  auto const written = [&](auto last) { return front(w, last - KE::begin(w)); };
  auto const expected = [&](auto last) { return Numbers(y.begin(), last); };

  CHECK(written(KE::transform(space, v, w, Twice())) ==
        expected(std::transform(b, e, y.begin(), Twice())));
  CHECK(written(KE::transform(space, v, w, w, Larger())) ==
        expected(std::transform(b, e, y.begin(), y.begin(), Larger())));
  CHECK(written(KE::copy_if(space, v, w, IsOdd())) ==
        expected(std::copy_if(b, e, y.begin(), IsOdd())));
  CHECK(written(KE::remove_copy(space, v, w, 2)) == expected(std::remove_copy(b, e, y.begin(), 2)));
  CHECK(written(KE::unique_copy(space, v, w)) == expected(std::unique_copy(b, e, y.begin())));
  CHECK(written(KE::reverse_copy(space, v, w)) == expected(std::reverse_copy(b, e, y.begin())));
  CHECK(written(KE::rotate_copy(space, v, n / 3, w)) ==
        expected(std::rotate_copy(b, b + n / 3, e, y.begin())));
  CHECK(written(KE::replace_copy(space, v, w, 1, 9)) ==
        expected(std::replace_copy(b, e, y.begin(), 1, 9)));
  CHECK(written(KE::generate_n(space, w, n / 2, Seven())) == Numbers(n / 2, 7));
  CHECK(written(KE::fill_n(space, w, n, 4)) == Numbers(n, 4));
  CHECK(written(KE::move(space, v, w)) == x);

  KE::for_each(space, v, Increment());
  std::for_each(b, e, Increment());
  KE::replace(space, v, 4, 1);
  std::replace(b, e, 4, 1);
  KE::rotate(space, v, n / 3);
  std::rotate(b, b + n / 3, e);
  KE::shift_right(space, v, 2);
  KE::shift_left(space, v, 2);
  x.resize(std::max(n - 2, 0));
  auto const last =
      KE::unique(space, KE::begin(v), KE::remove(space, KE::begin(v), KE::begin(v) + x.size(), 2));
  x.erase(std::unique(x.begin(), std::remove(x.begin(), x.end(), 2)), x.end());
  CHECK(front(v, last - KE::begin(v)) == x);
}

TEST_CASE("reductions and scans agree with the standard library") {
  int const n = GENERATE(0, 1, 700);
  Kokkos::DefaultExecutionSpace const space;
  auto const x = random_numbers(n, n);
  auto const v = on_device(x);
  Ints const w(Kokkos::view_alloc(Kokkos::WithoutInitializing, "w"), n);
  Numbers y(n);
  auto const b = x.begin();
  auto const e = x.end();

  CHECK(KE::reduce(space, v) == std::reduce(b, e));
  CHECK(KE::reduce(space, v, 1, Larger()) == std::reduce(b, e, 1, Larger()));
  CHECK(KE::transform_reduce("dot", space, v, v, 0.5) == std::inner_product(b, e, b, 0.5));
  CHECK(KE::transform_reduce(space, v, 1, Larger(), Twice()) ==
        std::transform_reduce(b, e, 1, Larger(), Twice()));

  KE::transform_inclusive_scan(space, v, w, Larger(), Twice());
  std::transform_inclusive_scan(b, e, y.begin(), Larger(), Twice());
  CHECK(values_of(w) == y);
  KE::adjacent_difference(space, v, w);
  KE::inclusive_scan(space, w, w);
  CHECK(values_of(w) == x);
  KE::exclusive_scan(space, v, v, 10);
  std::exclusive_scan(b, e, y.begin(), 10);
  CHECK(values_of(v) == y);
}

TEST_CASE("a team runs the algorithms on a row of a matrix") {
  int const rows = 3;
  int const n = 70;
  auto const x = random_numbers(rows * n, 5);
  auto const flat = on_device(x);
  Kokkos::View<int**, Kokkos::LayoutLeft> const in(flat.data(), rows, n);
  Kokkos::View<int**, Kokkos::LayoutRight> const out("out", rows, n);
  Kokkos::View<int* [4], Kokkos::LayoutRight> const found("found", rows);
  Kokkos::parallel_for(
      "rows", Policy(rows, team_of(32)), KOKKOS_LAMBDA(Team const& team) {
        int const r = team.league_rank();
        auto const row = Kokkos::subview(in, r, Kokkos::ALL);
        auto const result = Kokkos::subview(out, r, Kokkos::ALL);
        int const largest = KE::max_element(team, row) - KE::begin(row);
        int const odd = KE::copy_if(team, row, result, IsOdd()) - KE::begin(result);
        int const runs =
            KE::unique(team, KE::begin(result), KE::begin(result) + odd) - KE::begin(result);
        KE::exclusive_scan(team, row, result, 1);
        KE::reverse(team, result);
        int const sum = KE::reduce(team, row, 0);
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          found(r, 0) = largest;
          found(r, 1) = odd;
          found(r, 2) = runs;
          found(r, 3) = sum;
        });
      });

  Numbers expected_found;
  Numbers expected_out;
  for (int r = 0; r < rows; ++r) {
    auto row = tabulate(n, [&](int i) { return x[i * rows + r]; });
    Numbers odd;
    std::copy_if(row.begin(), row.end(), std::back_inserter(odd), IsOdd());
    expected_found.push_back(
        static_cast<int>(std::max_element(row.begin(), row.end()) - row.begin()));
    expected_found.push_back(static_cast<int>(odd.size()));
    expected_found.push_back(static_cast<int>(std::unique(odd.begin(), odd.end()) - odd.begin()));
    expected_found.push_back(std::reduce(row.begin(), row.end()));
    Numbers sums(n);
    std::exclusive_scan(row.begin(), row.end(), sums.begin(), 1);
    expected_out.insert(expected_out.end(), sums.rbegin(), sums.rend());
  }
  CHECK(values_of(found) == expected_found);
  CHECK(values_of(out) == expected_out);
}
