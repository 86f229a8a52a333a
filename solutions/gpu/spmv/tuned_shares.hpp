// Equal shares of a sparse product, by the merge path of Merrill and Garland (SC16).
//
// Walk through the matrix, with one step for each entry and one for each end of a row. A share is a
// fixed number of steps, so neither one huge row nor a million empty ones can make it long.
#pragma once

#include <cstdint>

#include "spmv.hpp"
#include "tuned/workspace.hpp"

namespace lab::detail {

using Vector = Kokkos::View<double*>;
using ConstVector = Kokkos::View<double const*>;

// A point of the walk: the rows and entries before these are done.
struct alignas(8) Place {
  int row;
  int entry;
};

inline std::int64_t steps_of(SparseMatrix const& a) {
  return static_cast<std::int64_t>(a.row_begin.extent(0) - 1 + a.values.extent(0));
}

// Share s runs from place s to place s + 1. The row at a place may be split between shares, which
// all add to its y, so that is set to 0 here.
inline Kokkos::View<Place const*> cut(SparseMatrix const& a, Vector const& y, std::int64_t length) {
  int const rows = y.extent_int(0);
  std::int64_t const steps = steps_of(a);
  auto const shares = static_cast<int>((steps + length - 1) / length);
  auto const places = lockstep::tuned::workspace<Place, Place>("spmv::places", shares + 1);
  auto const row_begin = a.row_begin;
  Kokkos::parallel_for(
      "spmv::cut", shares + 1, KOKKOS_LAMBDA(int share) {
        std::int64_t const step = Kokkos::min(share * length, steps);
        int low = 0;
        int high = rows;
        while (low < high) {
          int const middle = high - (high - low) / 2;
          if (std::int64_t{middle} + row_begin(middle) <= step) {
            low = middle;
          } else {
            high = middle - 1;
          }
        }
        auto const entry = Kokkos::clamp<std::int64_t>(step - low, row_begin(low), row_begin(rows));
        places(share) = {low, static_cast<int>(entry)};
        if (low < rows) Kokkos::atomic_store(&y(low), 0.0);
      });
  return places;
}

// Gives a row the sum of its entries in one share. Only the first and last rows can be split.
KOKKOS_INLINE_FUNCTION void deliver(Vector const& y, int row, double sum, Place from, Place to) {
  if (row != from.row && row != to.row) {
    y(row) = sum;
  } else if (row < y.extent_int(0)) {
    Kokkos::atomic_add(&y(row), sum);
  }
}

}  // namespace lab::detail
