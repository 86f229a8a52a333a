// The part of team_tile.hpp for Hopper. With one `wgmma` four warps add a product of 64 x 16 by
// 16 x 128, which the tensor cores read from scratch by themselves while the threads go on.
// The layouts are those of "Shared Memory Matrix Layout" in NVIDIA's PTX manual.
#pragma once

#include <cstdint>

#include "tuned/team_tile.hpp"

namespace lockstep::tuned::team_tile {

// The tensor cores expect the runs of each 128 bytes to be permuted by that line's number, so that
// eight rows of one column lie in different banks.
inline constexpr int line_runs = 8;

template <int RunsInRow>
KOKKOS_INLINE_FUNCTION unsigned swizzled(unsigned place) {
  return place ^ (place / line_runs % RunsInRow);
}

KOKKOS_INLINE_FUNCTION Words& Slices::a(int row, int nth_run) {
  return runs_[swizzled<a_runs>(row * a_runs + nth_run)];
}

// b lies in panels that are one line wide.
KOKKOS_INLINE_FUNCTION Words& Slices::b(int row, int nth_run) {
  unsigned const line = static_cast<unsigned>(nth_run) / line_runs * depth + row;
  return runs_[span * a_runs + swizzled<line_runs>(line * line_runs + (nth_run & (line_runs - 1)))];
}

// Where an operand starts, and how many runs lead to its next panel and to its next eight rows.
template <int RunsInRow>
KOKKOS_INLINE_FUNCTION std::uint64_t descriptor(Words const& first) {
  constexpr std::uint64_t to_next_panel = depth * RunsInRow;
  constexpr std::uint64_t to_next_rows = 8 * RunsInRow;
  constexpr std::uint64_t swizzle = RunsInRow == 8 ? 1 : RunsInRow == 4 ? 2 : 3;
  auto const start = static_cast<std::uint32_t>(__cvta_generic_to_shared(&first) / sizeof(Words));
  return start | to_next_panel << 16U | to_next_rows << 32U | swizzle << 62U;
}

#define LOCKSTEP_FOUR(x, k) "+f"(x[k]), "+f"(x[(k) + 1]), "+f"(x[(k) + 2]), "+f"(x[(k) + 3])
#define LOCKSTEP_SIXTEEN(x, k)                                               \
  LOCKSTEP_FOUR(x, k), LOCKSTEP_FOUR(x, (k) + 4), LOCKSTEP_FOUR(x, (k) + 8), \
      LOCKSTEP_FOUR(x, (k) + 12)

class Sums {
 public:
  KOKKOS_FUNCTION explicit Sums(int rank) : rank_(rank) {}

  // The tensor cores read scratch by a path of their own, which a barrier alone does not order.
  KOKKOS_FUNCTION void hand_over() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

  KOKKOS_FUNCTION void start_adding(Slices& slices) {
    pin_registers();
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    LOCKSTEP_UNROLL
    for (int p = 0; p < depth; p += warp::tile_size) {
      LOCKSTEP_UNROLL
      for (int band = 0; band < bands; ++band) {
        add(sums_[band], descriptor<a_runs>(slices.a(band * band_rows, p / run)),
            descriptor<line_runs>(slices.b(p, 0)));
      }
    }
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
  }

  KOKKOS_FUNCTION void finish_adding() {
    asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
    pin_registers();
  }

  // A warp holds 16 rows of each band. Four lanes share a row, and hold pairs of it in turn.
  KOKKOS_FUNCTION void store(float* corner, int stride, int rows, int columns) const {
    int const top = rank_ / warp::width * warp::tile_size + rank_ % warp::width / 4;
    int const left = rank_ % 4 * 2;
    LOCKSTEP_UNROLL
    for (int band = 0; band < bands; ++band) {
      LOCKSTEP_UNROLL
      for (int k = 0; k < each; k += 2) {
        int const row = band * band_rows + top + k / 2 % 2 * 8;
        int const column = left + k / 4 * 8;
        if (row < rows && column < columns) {
          store_packet<2>(corner + std::ptrdiff_t{row} * stride + column,
                          {{sums_[band][k], sums_[band][k + 1]}});
        }
      }
    }
  }

 private:
  static constexpr int band_rows = 64;
  static constexpr int bands = span / band_rows;
  static constexpr int each = band_rows * span / threads;

  // The last five operands: add to the sums, negate neither input, and take b by rows.
  KOKKOS_FUNCTION static void add(float (&sums)[each], std::uint64_t a, std::uint64_t b) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
        "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
        "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, "
        "%53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, "
        "%64, %65, 1, 1, 1, 0, 1;"
        : LOCKSTEP_SIXTEEN(sums, 0), LOCKSTEP_SIXTEEN(sums, 16), LOCKSTEP_SIXTEEN(sums, 32),
          LOCKSTEP_SIXTEEN(sums, 48)
        : "l"(a), "l"(b));
  }

  // Keeps the compiler from moving a use of the sums to where the tensor cores own them.
  KOKKOS_FUNCTION void pin_registers() {
    LOCKSTEP_UNROLL
    for (int k = 0; k < bands * each; ++k) {
      asm volatile("" : "+f"(sums_[k / each][k % each])::"memory");
    }
  }

  int rank_;
  float sums_[bands][each] = {};
};

#undef LOCKSTEP_SIXTEEN
#undef LOCKSTEP_FOUR

}  // namespace lockstep::tuned::team_tile
