// A CPU moves whole cache lines of 16 floats, so this transposes blocks of 16 x 16 in its
// registers. Each step's figure is its speed as a share of a copy's, for 8192 x 8192 on two cores
// of an EPYC.
//   1. Transpose a strip of blocks into a small buffer, and stream that out in whole lines: 0.42.
//   2. The blocks read many rows at once, which the hardware's prefetcher cannot follow. So fetch
//      the next strip row by row, a line for each line that is written: 0.58.
//   3. Strips of 32 x 256, so that the next one fits in L1: 0.76. A Xeon needs whole pages of each
//      row instead. On its 16 cores, strips of 32 x 1024 are 1.5 times as fast as these.
// A matrix that fits in the caches does better in squares, and without streaming.
// Without AVX-512 these blocks do not fit in the registers: see tuned_squares.hpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "tuned_host_tiles.hpp"
#include "warp/streaming.hpp"

namespace lab::detail {

template <bool Streaming>
class TransposeStrips : public HostTiles {
 public:
  using HostTiles::HostTiles;

  void launch() const {
    for_each_tile("transpose::strips", height, width,
                  [*this](Index top, Index left) { strip(top, left); });
  }

 private:
  static constexpr int height = Streaming ? 32 : 128;
  static constexpr int width = !Streaming ? 128 : lockstep::warp::built_for_amd ? 256 : 1024;
  static constexpr int parts_a_row = width / height;
  using Transposed = float[line][height + line];

  // A perfect shuffle of a block's two halves rotates the 8 bits of each element's index by one.
  // The compiler makes a few vector permutations of it.
  static void riffle(float const* from, float* to) {
    for (int k = 0; k < line * line / 2; ++k) {
      to[2 * k] = from[k];
      to[2 * k + 1] = from[k + line * line / 2];
    }
  }

  // Four rotations swap the bits of the row with those of the column.
  void transpose_block(Index top, Index left, Transposed& transposed, int place) const {
    alignas(64) float block[line * line];
    alignas(64) float other[line * line];
    for (int i = 0; i < line; ++i) {
      std::memcpy(block + i * line, in_ + (top + i) * in_stride_ + left, line * sizeof(float));
    }
    riffle(block, other);
    riffle(other, block);
    riffle(block, other);
    riffle(other, block);
    for (int j = 0; j < line; ++j) {
      std::memcpy(&transposed[j][place], block + j * line, line * sizeof(float));
    }
  }

  // The elements of a row of the output that come before its first whole cache line. A strip's
  // part of that row is moved along by as many, so that no line is streamed in two halves.
  int shift_of(Index j) const {
    if (!Streaming) return 0;
    auto const address = reinterpret_cast<std::uintptr_t>(out_ + j * out_stride_);
    return static_cast<int>((line - address / sizeof(float) % line) % line);
  }

  void one_by_one(Index j, Index begin, Index end) const {
    for (Index i = begin; i < std::min(end, rows_); ++i) {
      out_[j * out_stride_ + i] = in_[i * in_stride_ + j];
    }
  }

  // Where a part of a row of a strip starts. Beyond the matrix, any other place will do.
  float const* part_of_strip(Index top, Index left, Index part) const {
    Index const first = left + part % parts_a_row * height;
    if (top + part / parts_a_row >= rows_ || first + height > columns_) return in_;
    return in_ + (top + part / parts_a_row) * in_stride_ + first;
  }

  // For each line that goes out, one of `coming` is prefetched, so that memory is busy both ways.
  void write_row(float const* transposed, Index top, Index j, int length,
                 float const* coming) const {
    int const shift = shift_of(j);
    float* const to = out_ + j * out_stride_ + top + shift;
    for (int i = 0; i < length; i += line) {
      __builtin_prefetch(coming + i);
      if (Streaming) {
        lockstep::warp::stream_line(to + i, transposed + shift + i);
      } else {
        std::memcpy(to + i, transposed + i, line * sizeof(float));
      }
    }
    __builtin_prefetch(coming + length - 1);
  }

  void strip(Index top, Index left) const {
    Index const right = std::min(left + width, columns_);
    Index const right_of_blocks = right - (right - left) % line;
    // Shifted parts reach into one more block.
    int const further = shift_of(0) == 0 && shift_of(columns_ > 1 ? 1 : 0) == 0 ? 0 : line;
    auto const in_blocks =
        static_cast<int>(std::clamp<Index>((rows_ - top - further) / line * line, 0, height));

    for (Index j = left; in_blocks > 0 && j < right_of_blocks; j += line) {
      alignas(64) Transposed transposed;
      for (int i = 0; i < in_blocks + further; i += line) {
        transpose_block(top + i, j, transposed, i);
      }
      for (int k = 0; k < line; ++k) {
        write_row(transposed[k], top, j + k, in_blocks,
                  part_of_strip(top + height + further, left, j + k - left));
      }
    }
    bool const is_inside = top > 0 && in_blocks == height;
    for (Index j = is_inside ? right_of_blocks : left; j < right; ++j) {
      Index const start = top + shift_of(j);
      if (top == 0) one_by_one(j, 0, start);
      one_by_one(j, j < right_of_blocks ? start + in_blocks : start, start + height);
    }
    if (Streaming) lockstep::warp::finish_streaming();
  }
};

}  // namespace lab::detail
