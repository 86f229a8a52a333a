// The oracle of a matrix product, for the labs that compute one.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "judge/compare.hpp"
#include "judge/random.hpp"
#include "judge/verdict.hpp"

namespace lockstep::judge {

// An m x k matrix times a k x n matrix, each stored by rows.
struct Product {
  std::size_t m;
  std::size_t n;
  std::size_t k;

  double multiply_adds() const { return static_cast<double>(m * n * k); }
  std::string about() const { return fmt::format("{} x {} times {} x {}", m, k, k, n); }
};

// A product too large to repeat here is checked at a random place in every row and every column.
inline void expect_product(Reply const& reply, std::string const& name, Product const& shape,
                           std::vector<float> const& a, std::vector<float> const& b) {
  constexpr double most_repeated = 1e8;
  auto const oracle = [&](std::size_t at) {
    Sum sum;
    for (std::size_t p = 0; p < shape.k; ++p) {
      sum.add(double{a[at / shape.n * shape.k + p]} * b[p * shape.n + at % shape.n]);
    }
    return sum.rounded();
  };
  if (shape.multiply_adds() <= most_repeated) {
    return expect_near<float>(reply, name, shape.m * shape.n, oracle);
  }

  auto const got = reply.exactly<float>(shape.m * shape.n, name);
  auto const check = [&](std::size_t row, std::size_t column) {
    auto const at = row * shape.n + column;
    auto const expected = oracle(at);
    if (is_near(got[at], expected)) return;
    fail("wrong_answer", fmt::format("{}({}, {}): expected {}, got {}", name, row, column,
                                     static_cast<float>(expected.value), got[at]));
  };
  std::size_t const nan =
      std::ranges::find_if(got, [](float x) { return std::isnan(x); }) - got.begin();
  if (nan < got.size()) check(nan / shape.n, nan % shape.n);
  for (std::size_t row = 0; row < shape.m; ++row) {
    check(row, draw().bits() % shape.n);
  }
  for (std::size_t column = 0; column < shape.n; ++column) {
    check(draw().bits() % shape.m, column);
  }
}

}  // namespace lockstep::judge
