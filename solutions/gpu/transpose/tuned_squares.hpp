// The CPU's path where vectors hold half a cache line, as with AVX2. Each step's figure is in GB/s,
// for 8192 x 8192 on two cores of a Zen 3, which copy at 40 to 55.
//   0. The strips of tuned_cpu.hpp: 16.
//   1. Transpose blocks of 8 x 16, with a quarter of the shuffles: 25.
//   2. Transpose a whole square of 128 x 128, and write it while the next is transposed: 30. Both
//   matrices
//      are then touched in runs of 512 bytes. Runs of 128 bytes stream at under half that speed,
//      and larger tiles were slower.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "tuned/transpose_block.hpp"
#include "tuned_host_tiles.hpp"
#include "warp/streaming.hpp"

namespace lab::detail {

class TransposeSquares : public HostTiles {
 public:
  using HostTiles::HostTiles;

  // From this size up, streaming saves more than the next kernel would gain from a cached output.
  static bool suits(std::size_t elements) {
    return lockstep::warp::widest_is_avx && elements >= 1'000'000;
  }

  // An iteration takes a stack of squares, one below the other.
  void launch() const {
    for_each_tile("transpose::squares", stack_height, side,
                  [*this](Index top, Index left) { stack(top, left); });
  }

 private:
  static constexpr int band = lockstep::tuned::block_rows;
  static constexpr int side = 128;
  static constexpr int stack_height = 64 * side;
  static_assert(lockstep::tuned::block_columns == line);

  // A square, transposed. Each row starts with the last line of that row in the square above.
  struct Transposed {
    alignas(64) float rows[side][line + side];
    Index top = 0;
    int length = 0;
  };

  // The whole blocks of a stack.
  struct Area {
    Index top, bottom, left;
    int columns;
  };

  // Streams the lines of the output that end in this square. Only a stack's ends have part lines.
  void write_row(Area const& area, Transposed const& square, int j, Transposed& below) const {
    float const* const from = square.rows[j] + line;
    float* const to = out_ + (area.left + j) * out_stride_ + square.top;
    int const length = square.length;
    int i = -static_cast<int>(reinterpret_cast<std::uintptr_t>(to) / sizeof(float) % line);
    if (square.top == area.top && i < 0) {
      i = std::min(i + line, length);
      std::copy(from, from + i, to);
    }
    for (; i + line <= length; i += line) {
      lockstep::warp::stream_line(to + i, from + i);
    }
    if (square.top + length == area.bottom) {
      std::copy(from + i, from + length, to + i);
    } else if (i < side) {
      std::memcpy(below.rows[j], from + side - line, line * sizeof(float));
    }
  }

  // A band has as many blocks as rows, so block (i, j) stands for a row two bands further down.
  // Beyond the matrix, any other place will do.
  float const* coming_row(Area const& area, Index i, int j) const {
    static_assert(side / line == band);
    Index const row = i + 2 * band + j / line;
    return row < rows_ && area.columns == side ? in_ + row * in_stride_ + area.left : in_;
  }

  // A row of one square goes out for each block of the next that comes in.
  void turn_and_write(Area const& area) const {
    Transposed squares[2];
    Transposed* above = &squares[0];
    Transposed* square = &squares[1];
    for (Index top = area.top; top < area.bottom || above->length > 0; top += side) {
      square->top = top;
      square->length = static_cast<int>(std::clamp<Index>(area.bottom - top, 0, side));
      int written = above->length > 0 ? 0 : area.columns;
      for (int i = 0; i < square->length; i += band) {
        for (int j = 0; j < area.columns; j += line) {
          float const* const coming = coming_row(area, top + i, j);
          for (int k = 0; k < side; k += line) {
            __builtin_prefetch(coming + k);
          }
          __builtin_prefetch(coming + side - 1);
          lockstep::tuned::transpose_block(in_ + (top + i) * in_stride_ + area.left + j, in_stride_,
                                           &square->rows[j][line + i], line + side);
          if (written < area.columns) write_row(area, *above, written++, *square);
        }
      }
      while (written < area.columns) {
        write_row(area, *above, written++, *square);
      }
      std::swap(above, square);
    }
    lockstep::warp::finish_streaming();
  }

  void stack(Index top, Index left) const {
    Index const bottom = std::min(top + stack_height, rows_);
    Index const right = std::min(left + side, columns_);
    Area const area{top, bottom - (bottom - top) % band, left,
                    static_cast<int>((right - left) / line * line)};
    turn_and_write(area);
    for (Index j = left; j < right; ++j) {
      for (Index i = j < left + area.columns ? area.bottom : top; i < bottom; ++i) {
        out_[j * out_stride_ + i] = in_[i * in_stride_ + j];
      }
    }
  }
};

}  // namespace lab::detail
