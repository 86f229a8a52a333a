// spmv on a CPU, where a core's pace is set by how many cache misses it has under way.
//
// 1. It asks for the matrix 512 entries ahead, further than the hardware does by itself. With
//    step 3, that gained a sixth on a 27-point stencil and over a third on a 7-point one.
// 2. Where columns are scattered, it asks for x 64 entries ahead. Otherwise each wrong guess at the
//    end of a row stops the core from running on to the next misses. This nearly doubled the speed
//    on a power-law matrix, but cost a stencil a fifth, so each share first looks at its columns.
// 3. It takes four entries at a time into two sums, so that few additions wait for one another.
//
// The gains are from two cores of an AMD EPYC, against a plain loop over rows.
// Vector gathers, a sum with no branches, and several runs of rows at once were all slower.
#pragma once

#include <bitset>
#include <cstdint>

#include "tuned_shares.hpp"

namespace lab::detail {

constexpr int matrix_ahead = 512;
constexpr int x_ahead = 64;
constexpr std::size_t cached_bytes = 2 << 20;  // A shorter x stays in the caches.

enum class Ahead { nothing, matrix, matrix_and_x };

template <Ahead Asks>
void multiply_rows(SparseMatrix const& a, ConstVector const& x, Vector const& y, Place from,
                   Place to) {
  int const* const columns = a.columns.data();
  double const* const values = a.values.data();
  double const* const xs = x.data();
  auto const term = [=](std::int64_t k) {
    if constexpr (Asks == Ahead::matrix_and_x) __builtin_prefetch(xs + columns[k + x_ahead], 0, 2);
    return values[k] * xs[columns[k]];
  };

  std::int64_t k = from.entry;
  for (std::int64_t row = from.row; row <= to.row; ++row) {
    std::int64_t const end = row < to.row ? a.row_begin(row + 1) : to.entry;
    double one = 0;
    double other = 0;
    for (; Asks != Ahead::nothing && k + 4 <= end; k += 4) {
      __builtin_prefetch(values + k + matrix_ahead);
      __builtin_prefetch(columns + k + matrix_ahead);
      one += term(k) + term(k + 1);
      other += term(k + 2) + term(k + 3);
    }
    for (; k < end; ++k) {
      one += term(k);
    }
    deliver(y, static_cast<int>(row), one + other, from, to);
  }
}

// Whether most of the next few entries need a cache line of x to themselves.
inline bool is_scattered(int const* columns) {
  constexpr int sample = 256;
  constexpr int doubles_a_line = 8;
  static_assert(sample <= matrix_ahead);
  std::bitset<4 * sample> lines;
  for (int k = 0; k < sample; ++k) {
    lines[columns[k] / doubles_a_line % lines.size()] = true;
  }
  return lines.count() > sample / 2;
}

inline void multiply_share(SparseMatrix const& a, ConstVector const& x, Vector const& y, Place from,
                           Place to) {
  bool const has_room = to.entry <= a.values.extent_int(0) - matrix_ahead;
  if (has_room && !is_scattered(&a.columns(from.entry))) {
    multiply_rows<Ahead::matrix>(a, x, y, from, to);
  } else if (has_room && x.size() * sizeof(double) > cached_bytes) {
    multiply_rows<Ahead::matrix_and_x>(a, x, y, from, to);
  } else {
    // With few misses, wrong guesses set the pace, and one loop a row makes fewer than two.
    multiply_rows<Ahead::nothing>(a, x, y, from, to);
  }
}

// A template, so that a GPU's compiler never meets its kernel.
template <class Space = Kokkos::DefaultExecutionSpace>
void multiply_by_threads(SparseMatrix const& a, ConstVector const& x, Vector const& y) {
  using Policy = Kokkos::RangePolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>>;
  constexpr int shares_a_thread = 32;  // A thread that is early takes some from a late one.
  auto const places = cut(a, y, steps_of(a) / (shares_a_thread * Space().concurrency()) + 1);
  Kokkos::parallel_for(
      "spmv::threads", Policy(0, places.extent(0) - 1).set_chunk_size(1),
      [=](int share) { multiply_share(a, x, y, places(share), places(share + 1)); });
}

}  // namespace lab::detail
