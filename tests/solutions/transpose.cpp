// The lab's own cases are too small for its tuned answer to stream.
#include <numeric>
#include <random>

#include "gpu/transpose/tuned_cpu.hpp"
#include "gpu/transpose/tuned_squares.hpp"
#include "harness/catch.hpp"

namespace {

template <class Transpose>
void require_transposed(std::size_t rows, std::size_t columns, std::size_t offset) {
  using Matrix = Kokkos::View<float**, Kokkos::LayoutRight>;
  std::vector<float> in(rows * columns);
  std::iota(in.begin(), in.end(), 1.0F);
  std::vector<float> out(in.size() + 32, -1);
  auto expected = out;
  for (std::size_t k = 0; k < in.size(); ++k) {
    expected[offset + k % columns * rows + k / columns] = in[k];
  }
  Transpose(Matrix(in.data(), rows, columns), Matrix(&out[offset], columns, rows)).launch();
  CAPTURE(rows, columns, offset);
  REQUIRE((out == expected));
}

TEST_CASE("The streaming transposes write all their output and no more, at any shape and address") {
  std::minstd_rand random(7);
  for (int trial = 0; trial < 300; ++trial) {
    auto rows = trial % 4 == 0 ? 8 * (1 + random() % 50) : 1 + random() % 400;
    if (trial % 10 == 1) rows += 8000;  // Around the end of a stack of squares.
    auto const columns = 1 + random() % (trial % 10 == 0 ? 2200 : 150);
    auto const offset = random() % 16;
    require_transposed<lab::detail::TransposeStrips<true>>(rows, columns, offset);
    require_transposed<lab::detail::TransposeSquares>(rows, columns, offset);
  }
}

}  // namespace
