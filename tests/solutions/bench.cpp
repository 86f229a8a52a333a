#include "kernels/ours.hpp"

#include <numeric>
#include <random>

#include "harness/catch.hpp"
#include "harness/shorthand.hpp"
#include "warp/warp.hpp"

namespace lockstep::bench {
namespace {

using Numbers = Kokkos::View<double*>;
using Plate = Kokkos::View<double**, Kokkos::LayoutRight>;

// Whole numbers, whose sums are exact in any order.
Numbers drawn(int n, unsigned seed) {
  Numbers const numbers("numbers", n);
  auto const host = Kokkos::create_mirror_view(numbers);
  std::minstd_rand random(seed);
  std::generate_n(host.data(), n, [&] { return 1 + random() % 1000; });
  Kokkos::deep_copy(numbers, host);
  return numbers;
}

// A CPU streams its stores only to large arrays, which would be slow on the model GPU.
constexpr int long_side = warp::on_gpu ? 131 : 1301;

TEST_CASE("The triad is right at ragged lengths") {
  for (int const n : {0, 1, 9, long_side * long_side}) {
    auto const a = drawn(n, 1);
    auto const b = drawn(n, 2);
    auto const c = drawn(n, 3);
    ours::triad(a, b, 3, c);
    auto const x = values_of(b);
    auto const y = values_of(c);
    CAPTURE(n);
    CHECK((values_of(a) == tabulate(n, [&](int i) { return x[i] + 3 * y[i]; })));
  }
}

TEST_CASE("The sum is right around a tile's length, and from an address that is not aligned") {
  for (int const n : {0, 1, 65, 4096, 8192, 8193, 40'001}) {
    auto const x = drawn(n + 1, 4);
    auto const terms = values_of(x);
    for (int const first : {0, 1}) {
      Kokkos::View<double> const total("total");
      Kokkos::deep_copy(total, 0.5);
      ours::sum(Kokkos::subview(x, Kokkos::make_pair(first, first + n)), total);
      CAPTURE(n, first);
      CHECK(on_host(total)() == std::accumulate(&terms[first], terms.data() + first + n, 0.0));
    }
  }
}

TEST_CASE("The stencil is right on plates of any shape") {
  for (auto const& shape : {std::pair{0, 3},
                            {1, 1},
                            {1, 9},
                            {9, 1},
                            {2, 2},
                            {3, 3},
                            {16, 128},
                            {17, 129},
                            {long_side, long_side + 2}}) {
    int const rows = shape.first;
    int const columns = shape.second;
    auto const in = drawn(rows * columns, 5);
    auto const out = drawn(rows * columns, 6);
    ours::stencil(Plate(in.data(), rows, columns), Plate(out.data(), rows, columns));
    auto const u = values_of(in);
    auto expected = u;
    for (int i = 1; i < rows - 1; ++i) {
      for (int k = i * columns + 1; k < (i + 1) * columns - 1; ++k) {
        expected[k] = (4 * u[k] + u[k - 1] + u[k + 1] + u[k - columns] + u[k + columns]) / 8;
      }
    }
    CAPTURE(rows, columns);
    CHECK((values_of(out) == expected));
  }
}

}  // namespace
}  // namespace lockstep::bench
