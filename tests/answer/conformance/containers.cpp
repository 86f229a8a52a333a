#include <Kokkos_Bitset.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_NestedSort.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <map>
#include <random>

#include "device_values.hpp"
#include "harness/catch.hpp"
#include "harness/shorthand.hpp"

namespace KE = Kokkos::Experimental;

namespace container_tests {
struct Descending {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};
}  // namespace container_tests

TEST_CASE("many threads insert into an UnorderedMap, find, and erase") {
  using Map = Kokkos::UnorderedMap<int, int>;
  using Add = Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<int*>, std::uint32_t>::AtomicAdd;
  Map map(600);
  int added = 0;
  Kokkos::parallel_reduce(
      "insert", 500,
      KOKKOS_LAMBDA(int i, int& count) { count += map.insert(i % 100 * 7, 2, Add()).success(); },
      added);
  CHECK(added == 100);
  CHECK_FALSE(map.failed_insert());

  map.begin_erase();
  Kokkos::parallel_for(
      "erase", 50, KOKKOS_LAMBDA(int i) { map.erase(14 * i); });
  map.end_erase();
  map.rehash(2000);
  CHECK(map.size() == 50);
  int total = 0;
  Kokkos::parallel_reduce(
      "find", 700,
      KOKKOS_LAMBDA(int key, int& sum) {
        sum += map.exists(key) ? map.value_at(map.find(key)) : 0;
      },
      total);
  CHECK(total == 500);

  auto mirror = Kokkos::create_mirror(map);
  Kokkos::deep_copy(mirror, map);
  std::map<int, int> entries;
  for (std::uint32_t i = 0; i < mirror.capacity(); ++i) {
    if (mirror.valid_at(i)) entries[mirror.key_at(i)] = mirror.value_at(i);
  }
  CHECK(entries.size() == 50);
  CHECK(entries.at(7) == 10);
}

TEST_CASE("a set that is too small says so") {
  Kokkos::UnorderedMap<int, void> set(10);
  int failures = 0;
  Kokkos::parallel_reduce(
      "overfill", 200, KOKKOS_LAMBDA(int i, int& count) { count += set.insert(i).failed(); },
      failures);
  CHECK(set.failed_insert());
  CHECK(failures >= 200 - 128);
  CHECK(set.size() + failures == 200);
}

TEST_CASE("a Bitset says which call changed a bit") {
  Kokkos::Bitset<> bits(70);
  int changed = 0;
  Kokkos::parallel_reduce(
      "set", 200, KOKKOS_LAMBDA(int i, int& count) { count += bits.set(i % 35 * 2); }, changed);
  CHECK(changed == 35);
  Kokkos::Bitset<Kokkos::HostSpace> host(70);
  Kokkos::deep_copy(host, bits);
  CHECK(host.test(68));
  CHECK(host.find_any_unset_near(34).second == 35);
  bits.set();
  CHECK(Kokkos::ConstBitset<Kokkos::DefaultExecutionSpace>(bits).count() == 70);
}

TEST_CASE("an OffsetView's indices start where it says") {
  KE::OffsetView<int**, Kokkos::LayoutRight> const a("a", {-1, 1}, {2, 3});
  Kokkos::parallel_for(
      "fill", 3, KOKKOS_LAMBDA(int i) { a(i - 1, 3) = i + 1; });
  CHECK(std::vector{a.begin(0), a.end(0), a.begin(1), a.end(1)} ==
        std::vector<std::int64_t>{-1, 2, 2, 4});
  auto const host = Kokkos::create_mirror_view(a);
  Kokkos::deep_copy(host, a);
  CHECK(host(-1, 3) == 1);
  KE::OffsetView<int*> const shifted(counting(4), {-2});
  CHECK(shifted.end(0) == 2);
  CHECK(values_of(a.view()) == std::vector{0, 1, 0, 2, 0, 3});
}

TEST_CASE("a DynRankView has the rank that it was given") {
  Kokkos::DynRankView<int> const a("a", 2, 3);
  Kokkos::deep_copy(a, 1);
  Kokkos::DynRankView<int> const line = counting(3);
  Kokkos::parallel_for(
      "fill", 3, KOKKOS_LAMBDA(int j) { a(1, j) += line(j); });
  auto const host = Kokkos::create_mirror_view(a);
  Kokkos::deep_copy(host, a);
  CHECK(std::vector<std::size_t>{host.rank(), line.rank(), host.extent(1), host.size()} ==
        std::vector<std::size_t>{2, 1, 3, 6});
  CHECK(std::vector{host(0, 2), host(1, 2)} == std::vector{1, 3});
}

TEST_CASE("sorts take a comparison and carry values, on the device and within a team") {
  int const n = GENERATE(1, 2, 37, 64, 129);
  std::mt19937 random(n);
  auto x = tabulate(n, [&](int) { return static_cast<int>(random() % 50); });
  auto const keys = on_device(x);
  auto const values = on_device(tabulate(n, [&](int i) { return -x[i]; }));
  auto const by_thread = on_device(x);
  std::sort(x.begin(), x.end());
  std::vector const descending(x.rbegin(), x.rend());

  Kokkos::parallel_for(
      "sort", Policy(1, team_of(8), 4), KOKKOS_LAMBDA(Team const& team) {
        KE::sort_by_key_team(team, keys, values, container_tests::Descending());
        if (team.team_rank() == 0) KE::sort_thread(team, by_thread);
      });
  CHECK(values_of(keys) == descending);
  CHECK(values_of(values) == tabulate(n, [&](int i) { return -descending[i]; }));
  CHECK(values_of(by_thread) == x);

  KE::sort_by_key(Kokkos::DefaultExecutionSpace(), keys, values);
  CHECK(values_of(keys) == x);
  CHECK(values_of(values) == tabulate(n, [&](int i) { return -x[i]; }));
  Kokkos::sort(keys, container_tests::Descending());
  CHECK(values_of(keys) == descending);
}

TEST_CASE("a BinSort permutes values as it would its keys") {
  using Keys = Kokkos::View<int*>;
  Keys const keys = on_device(std::vector{70, 5, 99, 3, 0, 64});
  auto const values = counting(6);
  Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(keys, Kokkos::BinOp1D<Keys>(2, 0, 100), true);
  sorter.create_permute_vector();
  sorter.sort(values);
  CHECK(values_of(values) == std::vector{4, 3, 1, 5, 0, 2});
  CHECK(values_of(sorter.get_bin_count()) == std::vector{3, 3, 0});
}
