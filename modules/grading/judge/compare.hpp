// Holds a reply against an oracle, and says what the pattern of any differences suggests.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "judge/request.hpp"

namespace lockstep::judge {

// A floating-point result, and how far an honest computation may stray from it: `roundings` units
// of epsilon in `scale`, the sum of the magnitudes of its terms.
struct Rounded {
  double value = 0;
  double scale = 0;
  double roundings = 4;
};

// A sum in extended precision, with the leeway that adding its terms in any order needs.
class Sum {
 public:
  void add(long double term) {
    total_ += term;
    magnitude_ += std::abs(term);
    ++terms_;
  }
  // Rounding errors add up like a random walk, so this is far below the worst case of one a term.
  Rounded rounded() const {
    return {static_cast<double>(total_), static_cast<double>(magnitude_),
            4 + 2 * std::sqrt(terms_)};
  }

 private:
  long double total_ = 0;
  long double magnitude_ = 0;
  double terms_ = 0;
};

// Written so that a NaN is never near anything.
template <class T>
bool is_near(T got, Rounded const& expected) {
  return std::abs(got - expected.value) <=
         expected.roundings * std::numeric_limits<T>::epsilon() * expected.scale;
}

// What a report of differences needs to know, for any type. Indices are places in the array.
struct Differences {
  std::string name;
  int rank;
  wire::Array const& array;
  std::size_t count;
  std::function<bool(std::size_t got, std::size_t expected)> agree;
  std::function<std::string(std::size_t)> describe;  // "expected 1, got 2"
  std::function<double(std::size_t)> got;
};
[[noreturn]] void fail_with(Differences const& differences);

template <class T, class Agree, class Expected>
void compare(Reply const& reply, std::string const& name, int rank, std::span<T const> got,
             Agree const& agree, Expected const& expected_text) {
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (agree(i, i)) continue;
    fail_with({name, rank, reply.array(name, wire::type_of<T>, rank), got.size(), agree,
               [&](std::size_t at) {
                 return fmt::format("expected {}, got {}", expected_text(at), +got[at]);
               },
               [&](std::size_t at) { return static_cast<double>(got[at]); }});
  }
}

// The reply's array begins with exactly these values. What follows them is not judged.
template <wire::Number T>
void expect_prefix(Reply const& reply, std::string const& name, std::vector<T> const& expected,
                   int rank = 0) {
  auto const length = std::max(expected.size(), reply.values<T>(name, rank).size());
  auto const got = reply.exactly<T>(length, name, rank).first(expected.size());
  compare(
      reply, name, rank, got, [&](std::size_t i, std::size_t j) { return got[i] == expected[j]; },
      [&](std::size_t i) { return +expected[i]; });
}

template <wire::Number T>
void expect_equal(Reply const& reply, std::string const& name, std::vector<T> const& expected,
                  int rank = 0) {
  reply.exactly<T>(expected.size(), name, rank);
  expect_prefix(reply, name, expected, rank);
}

template <wire::Number T>
void expect_equal(Reply const& reply, std::string const& name, T expected, int rank = 0) {
  expect_equal(reply, name, std::vector{expected}, rank);
}

// oracle(i) gives element i of `count` as a Rounded. It may be called more than once for each.
template <std::floating_point T, class Oracle>
void expect_near(Reply const& reply, std::string const& name, std::size_t count,
                 Oracle const& oracle, int rank = 0) {
  auto const got = reply.exactly<T>(count, name, rank);
  compare(
      reply, name, rank, got,
      [&](std::size_t i, std::size_t j) { return is_near(got[i], oracle(j)); },
      [&](std::size_t i) { return static_cast<T>(oracle(i).value); });
}

template <std::floating_point T>
void expect_near(Reply const& reply, std::string const& name, Rounded const& expected,
                 int rank = 0) {
  expect_near<T>(
      reply, name, 1, [&](std::size_t) { return expected; }, rank);
}

}  // namespace lockstep::judge
