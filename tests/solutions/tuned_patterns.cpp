#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>
#include <random>

#include "compact.hpp"
#include "harness/catch.hpp"
#include "harness/shorthand.hpp"
#include "histogram.hpp"
#include "radix_sort.hpp"
#include "scan.hpp"
#include "tuned/launch_bounds.hpp"
#include "tuned/team_chain.hpp"
#include "tuned/thread_chain.hpp"

namespace {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;

// Long enough for a CPU's streaming stores, or for several of a GPU's tiles.
constexpr int long_length = warp::on_gpu ? 57'003 : 3'200'003;

// The lengths end inside a warp's stretch, at the end of a tile, and just after one. The offsets
// start the Views on and off the alignment of packets and cache lines.
struct Shape {
  int length;
  int offset;
};
constexpr Shape shapes[] = {{3, 1}, {16'384, 0}, {16'385, 3}, {long_length, 0}, {long_length, 1}};

std::vector<int> draw(int length, int low, int high) {
  static std::minstd_rand engine(7);
  std::uniform_int_distribution<int> between(low, high);
  return tabulate(length, [&](int) { return between(engine); });
}

template <class T>
Kokkos::View<T*> view_of(std::vector<T> const& values, int offset = 0) {
  int const end = offset + static_cast<int>(values.size());
  Kokkos::View<T*> const view =
      Kokkos::subview(Kokkos::View<T*>("values", end), Kokkos::pair(offset, end));
  Kokkos::deep_copy(view, Kokkos::View<T const*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

// The first place at which they differ, or -1. Catch2 would print millions of elements.
template <class T>
std::ptrdiff_t first_difference(Kokkos::View<T*> const& view, std::vector<T> const& expected) {
  auto const got = values_of(view);
  auto const wrong = std::mismatch(expected.begin(), expected.end(), got.begin()).first;
  return wrong == expected.end() ? -1 : wrong - expected.begin();
}

void check_scan(Shape shape, int low, int high) {
  CAPTURE(shape.length, shape.offset, low, high);
  auto const in = draw(shape.length, low, high);
  std::vector<std::int64_t> expected(in.size(), -1);
  auto const out = view_of(expected, shape.offset);
  std::exclusive_scan(in.begin(), in.end(), expected.begin(), std::int64_t{0});
  lab::exclusive_scan(view_of(in, shape.offset), out);
  CHECK(first_difference(out, expected) == -1);
}

void check_compact(Shape shape, int low, int high) {
  CAPTURE(shape.length, shape.offset, low, high);
  auto const whole = draw(shape.length, low, high);
  std::vector<float> in(whole.begin(), whole.end());
  if (low < 0) in[1] = NAN;
  std::vector<float> expected;
  std::copy_if(in.begin(), in.end(), std::back_inserter(expected), [](float x) { return x > 0; });
  auto const out = view_of(std::vector<float>(in.size()), shape.offset);
  CHECK(lab::keep_positive(view_of(in, shape.offset), out) == std::ssize(expected));
  CHECK(first_difference(out, expected) == -1);
}

void check_histogram(Shape shape, int bins, int low) {
  CAPTURE(shape.length, shape.offset, bins, low);
  auto const samples = draw(shape.length, low, bins - 1);
  auto const counts = view_of(std::vector<int>(bins, -1));
  std::vector<int> expected(bins);
  for (int const sample : samples) {
    ++expected[sample];
  }
  lab::histogram(view_of(samples, shape.offset), counts);
  CHECK(first_difference(counts, expected) == -1);
}

void check_sort(Shape shape, int low, int high) {
  CAPTURE(shape.length, shape.offset, low, high);
  auto expected = draw(shape.length, low, high);
  auto const keys = view_of(expected, shape.offset);
  std::sort(expected.begin(), expected.end());
  lab::radix_sort(keys);
  CHECK(first_difference(keys, expected) == -1);
}

std::int64_t total_of(std::span<int const> values) {
  return std::accumulate(values.begin(), values.end(), std::int64_t{0});
}

}  // namespace

TEST_CASE("the tuned scan carries 64-bit sums from tile to tile") {
  for (Shape const shape : shapes) {
    check_scan(shape, INT_MIN, INT_MAX);
  }
  check_scan({20'000, 0}, INT_MIN, INT_MIN);
  check_scan({20'000, 0}, 0, 0);
}

TEST_CASE("the tuned compaction keeps its order from tile to tile") {
  for (Shape const shape : shapes) {
    check_compact(shape, -1'000, 1'000);
  }
  check_compact({long_length, 0}, -20'000, 1);
  check_compact({20'000, 0}, 1, 1'000);
}

TEST_CASE("the tuned histogram counts into any number of bins") {
  for (int const bins : {1, 37, 256, 257, 4'097, 8'192, 8'193}) {
    check_histogram({20'011, bins % 4}, bins, 0);
  }
  check_histogram({2, 1}, 1, 0);
  check_histogram({90'001, 0}, 256, 0);  // More tiles than the model GPU has teams.
  check_histogram({20'011, 0}, 1'000, 998);
}

TEST_CASE("the tuned sort is stable from tile to tile") {
  check_sort({warp::on_gpu ? 9'473 : 100'003, 1}, INT_MIN, INT_MAX);
  // A CPU splits these again at every digit, and a GPU pads its last tile with the same key.
  check_sort({warp::on_gpu ? 300 : 100'003, 0}, INT_MAX - 2, INT_MAX);
}

TEST_CASE("the tuned sort takes more tiles than run at once", "[.full]") {
  check_sort({5 * 8'960, 0}, -70'000, 70'000);
}

TEST_CASE("a team looks back over more tiles than a warp has lanes") {
  constexpr int earlier = 150;
  using Link = tuned::TeamLink<1>;
  tuned::TileSums const tile_sums(earlier + 1);
  Kokkos::View<std::int64_t*> const before("before", 1);
  Kokkos::parallel_for(
      "earlier tiles", earlier, KOKKOS_LAMBDA(int) {
        int const tile = tile_sums.take_ticket();
        tile_sums.publish_own(tile, -tile);
        if (tile == 9) tile_sums.publish_so_far(tile, 1'000);
      });
  Kokkos::parallel_for(
      "last tile", Link::policy<1>(1), KOKKOS_LAMBDA(Link::Team const& team) {
        auto const sum = Link(team, tile_sums).sum_before(5);
        if (team.team_rank() == 0) before(0) = sum;
      });
  CHECK(values_of(before)[0] == 1'000 - (10 + 149) * 140 / 2);
}

TEST_CASE("two teams of the tuned sort are asked for only where their scratch fits") {
  constexpr std::size_t scratch = 45'128;
  CHECK(tuned::teams_that_fit(256, scratch, 0) == 1);
  CHECK(tuned::teams_that_fit(256, scratch, 75) == 1);
  CHECK(tuned::teams_that_fit(256, scratch, 86) == 2);
  CHECK(tuned::teams_that_fit(256, scratch, 90) >= 2);
}

TEST_CASE("a thread adds up the tiles of threads that have stalled") {
  if constexpr (!warp::on_gpu) {
    using Chain = tuned::ThreadChain<int>;
    auto const values = draw(4 * Chain::tile_size, INT_MIN, INT_MAX);
    std::span<int const> const all(values);
    Chain const chain(all, total_of);
    CHECK(chain.sum_before({3, 3 * Chain::tile_size, all.last(Chain::tile_size), 4, {}}, 5) ==
          total_of(all.first(3 * Chain::tile_size)));
  }
}
