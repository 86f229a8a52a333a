#include "judge/judge.hpp"

namespace {

using namespace lockstep::judge;

Reply check_magnitudes(std::size_t n) {
  auto const values = draw().integers<int>(n, -1'000'000, 1'000'000);
  auto reply = run(Request("released", elements(n)).set("values", values));
  std::vector<int> expected(n);
  for (std::size_t i = 0; i < n; ++i) {
    expected[i] = std::abs(values[i]);
  }
  expect_equal(reply, "magnitudes", expected);
  return reply;
}

TEST(parallel, in_a_kernel) {
  auto const n = sized(400'000, 4'096);
  expect_parallel(n * sizeof(int), [&] { check_magnitudes(n); });
}

TEST(ordinary, small) { check_magnitudes(64); }
TEST(ordinary, large) { check_magnitudes(sized(300'000, 5'000)); }

TEST(edges, empty) { check_magnitudes(0); }
TEST(edges, one_element) { check_magnitudes(1); }
TEST(edges, prime_sized) { check_magnitudes(1'009); }

TEST(efficient, one_launch) { measured(check_magnitudes(4'096).count("launches")); }

}  // namespace
