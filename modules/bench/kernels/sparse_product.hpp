// The inputs and the check of a sparse matrix times a vector, for spmv.
#pragma once

#include <algorithm>
#include <climits>
#include <cmath>

#include "harness/comparison.hpp"
#include "support/error.hpp"

namespace lockstep::bench {

// A pattern has rows(), and each row's length() and ascending columns. Both of these are square,
// and hold about as many entries as they are asked for.

// Each point of a cube with its 26 neighbours. Rows are alike, and x is read nearly in order.
class StencilPattern {
 public:
  explicit StencilPattern(Index entries)
      : side_(static_cast<int>(std::ceil((std::cbrt(static_cast<double>(entries)) + 2) / 3))) {}

  Index rows() const { return Index{side_} * side_ * side_; }

  KOKKOS_FUNCTION int length(int row) const {
    return near(row / side_ / side_) * near(row / side_ % side_) * near(row % side_);
  }

  KOKKOS_FUNCTION void list_columns(int row, int* columns) const {
    for (int k = 0; k < 27; ++k) {
      int const z = row / side_ / side_ + k / 9 - 1;
      int const y = row / side_ % side_ + k / 3 % 3 - 1;
      int const x = row % side_ + k % 3 - 1;
      if (inside(z) && inside(y) && inside(x)) *columns++ = (z * side_ + y) * side_ + x;
    }
  }

 private:
  KOKKOS_FUNCTION bool inside(int at) const { return 0 <= at && at < side_; }
  KOKKOS_FUNCTION int near(int at) const { return 1 + inside(at - 1) + inside(at + 1); }

  int side_;
};

// A share (4 / n)^1.25 of the rows have n entries or more, so half have 6 or fewer and a few have
// tens of thousands. A row's columns are scattered over all of x.
class PowerLawPattern {
 public:
  explicit PowerLawPattern(Index entries) : rows_((entries + 15) / 16) {}

  Index rows() const { return rows_; }

  KOKKOS_FUNCTION int length(int row) const {
    double const share = static_cast<double>(random(1, row) + 1) * 0x1p-21;
    return static_cast<int>(Kokkos::min(4 * Kokkos::pow(share, -0.8), static_cast<double>(rows_)));
  }

  // One from each of `count` equal stretches.
  KOKKOS_FUNCTION void list_columns(int row, int* columns) const {
    int const count = length(row);
    for (int k = 0; k < count; ++k) {
      Index const first = k * rows_ / count;
      Index const stretch = (k + 1) * rows_ / count - first;
      columns[k] = static_cast<int>(first + (random(2 + k, row) * stretch >> 21));
    }
  }

 private:
  KOKKOS_FUNCTION static Index random(int seed, int row) {
    return whole_number(seed, row) + (1 << 20);
  }

  Index rows_;
};

// y = A x, on whole numbers so small that every sum is exact, in any order. The pattern stays from
// run to run, because a peer may study it beforehand.
struct SparseProduct {
  Kokkos::View<int*> row_begin;
  Kokkos::View<int*> columns;
  Kokkos::View<double*> values;
  Kokkos::View<double*> x;
  Kokkos::View<double*> y;

  int rows() const { return y.extent_int(0); }
  int entries() const { return values.extent_int(0); }
};

inline double sparse_bytes(Index rows, Index entries) {
  return (sizeof(int) + sizeof(double)) * static_cast<double>(entries) +
         (sizeof(int) + 2 * sizeof(double)) * static_cast<double>(rows);
}

template <class Pattern>
SparseProduct lay_out(Pattern const& pattern) {
  Index const rows = pattern.rows();
  Index entries = rows;
  if (rows < INT_MAX) {
    Kokkos::parallel_reduce(
        "spmv::count", Range(0, rows),
        KOKKOS_LAMBDA(int row, Index& sum) { sum += pattern.length(row); }, entries);
  }
  if (entries >= INT_MAX) {
    throw InputError("The spmv lab counts entries in an int. Choose a size below 2^31.");
  }
  require_memory(sparse_bytes(rows, entries));
  SparseProduct const product{Kokkos::View<int*>("row_begin", rows + 1),
                              allocate<int>("columns", entries),
                              Kokkos::View<double*>("values", entries), allocate<double>("x", rows),
                              allocate<double>("y", rows)};
  Kokkos::parallel_scan(
      "spmv::lay_out", Range(0, rows), KOKKOS_LAMBDA(int row, int& begin, bool is_final) {
        if (is_final) pattern.list_columns(row, &product.columns(begin));
        begin += pattern.length(row);
        if (is_final) product.row_begin(row + 1) = begin;
      });
  return product;
}

inline void draw(SparseProduct const& product, std::uint64_t seed) {
  Index const entries = product.entries();
  Kokkos::parallel_for(
      "spmv::draw_values", Range(0, entries),
      KOKKOS_LAMBDA(Index k) { product.values(k) = whole_number(seed, k) >> 10 | 1; });
  Kokkos::parallel_for(
      "spmv::draw_vectors", Range(0, product.rows()), KOKKOS_LAMBDA(Index row) {
        product.x(row) = whole_number(seed, entries + row) | 1;
        product.y(row) = 0.5;  // No right result has a fraction.
      });
}

inline bool is_right(SparseProduct const& product) {
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "spmv::check", Range(0, product.rows()),
      KOKKOS_LAMBDA(Index row, Index & count) {
        double sum = 0;
        for (int k = product.row_begin(row); k < product.row_begin(row + 1); ++k) {
          sum += product.values(k) * product.x(product.columns(k));
        }
        count += product.y(row) != sum;
      },
      wrong);
  return wrong == 0;
}

}  // namespace lockstep::bench
