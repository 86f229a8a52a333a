// Matrix tiles of 16 x 16, each spread over the registers of one warp: c += a * b in one step, with
// half-precision inputs and single-precision sums. CUDA does it on tensor cores.
//
// Every lane of the warp makes each call, with the same arguments. In memory a tile is stored by
// rows, `stride` elements apart. It starts on a multiple of 32 bytes, and each row on one of 16.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>

#include "warp/half.hpp"
#include "warp/warp.hpp"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#include <mma.h>
#define LOCKSTEP_TENSOR_CORES
#endif

namespace lockstep::warp {

inline constexpr int tile_size = 16;

#if defined(LOCKSTEP_TENSOR_CORES)

namespace wmma = nvcuda::wmma;

struct TileA {
  wmma::fragment<wmma::matrix_a, tile_size, tile_size, tile_size, __half, wmma::row_major> part;
};
struct TileB {
  wmma::fragment<wmma::matrix_b, tile_size, tile_size, tile_size, __half, wmma::row_major> part;
};
struct TileC {
  wmma::fragment<wmma::accumulator, tile_size, tile_size, tile_size, float> part;
};

KOKKOS_INLINE_FUNCTION void fill(TileC& c, float value) { wmma::fill_fragment(c.part, value); }
KOKKOS_INLINE_FUNCTION void load(TileA& a, Half const* corner, int stride) {
  wmma::load_matrix_sync(a.part, reinterpret_cast<__half const*>(corner), stride);
}
KOKKOS_INLINE_FUNCTION void load(TileB& b, Half const* corner, int stride) {
  wmma::load_matrix_sync(b.part, reinterpret_cast<__half const*>(corner), stride);
}
KOKKOS_INLINE_FUNCTION void load(TileC& c, float const* corner, int stride) {
  wmma::load_matrix_sync(c.part, corner, stride, wmma::mem_row_major);
}
KOKKOS_INLINE_FUNCTION void store(TileC const& c, float* corner, int stride) {
  wmma::store_matrix_sync(corner, c.part, stride, wmma::mem_row_major);
}
KOKKOS_INLINE_FUNCTION void multiply_add(TileC& c, TileA const& a, TileB const& b) {
  wmma::mma_sync(c.part, a.part, b.part, c.part);
}

#else

namespace native {

// Each lane holds `share` elements, in runs of up to a row. Neighbouring lanes hold different rows.
inline constexpr int share = tile_size * tile_size / width;
inline constexpr int run = share < tile_size ? share : tile_size;

KOKKOS_INLINE_FUNCTION int row_of(int holder, int k) { return (holder + k / run) % tile_size; }
KOKKOS_INLINE_FUNCTION int column_of(int holder, int k) {
  return holder / tile_size * run + k % run;
}

template <class T>
KOKKOS_INLINE_FUNCTION void require_aligned([[maybe_unused]] T const* corner,
                                            [[maybe_unused]] int stride) {
#if defined(LOCKSTEP_MODEL)
  model::check_tile(corner, stride * sizeof(T));
  if (reinterpret_cast<std::uintptr_t>(corner) % 32 != 0) {
    model::fail("crash",
                "CUDA needs a matrix tile to start on a multiple of 32 bytes. Take scratch for "
                "tiles with get_shmem_aligned, and step through a matrix in whole tiles.");
  }
#endif
}

template <class T>
KOKKOS_INLINE_FUNCTION void load(T* part, T const* corner, int stride) {
  require_aligned(corner, stride);
  for (int k = 0; k < share; k += run) {
    memcpy(part + k, corner + row_of(lane(), k) * stride + column_of(lane(), k), run * sizeof(T));
  }
}

KOKKOS_INLINE_FUNCTION void multiply_add(float* c, Half const* a, Half const* b) {
  float right[share];
  for (int k = 0; k < share; ++k) {
    right[k] = to_float(b[k]);
  }
  for (int k = 0; k < share; k += run) {
    int const row = row_of(lane(), k);
    int const first_of_column = lane() / tile_size * tile_size;
    for (int inner = 0; inner < tile_size; ++inner) {
      // The lanes that hold a's element (row, inner), and this lane's run of b's row `inner`.
      float const left =
          to_float(native::shuffle(a[k + inner % run], row + inner / run * tile_size));
      for (int j = 0; j < run; ++j) {
        c[k + j] += left * native::shuffle(right[inner * run % share + j], first_of_column + inner);
      }
    }
  }
}

}  // namespace native

struct TileA {
  Half part[native::share];
};
struct TileB {
  Half part[native::share];
};
struct TileC {
  float part[native::share];
};

KOKKOS_INLINE_FUNCTION void fill(TileC& c, float value) {
  for (float& element : c.part) {
    element = value;
  }
}
KOKKOS_INLINE_FUNCTION void load(TileA& a, Half const* corner, int stride) {
  native::load(a.part, corner, stride);
}
KOKKOS_INLINE_FUNCTION void load(TileB& b, Half const* corner, int stride) {
  native::load(b.part, corner, stride);
}
KOKKOS_INLINE_FUNCTION void load(TileC& c, float const* corner, int stride) {
  native::load(c.part, corner, stride);
}
KOKKOS_INLINE_FUNCTION void store(TileC const& c, float* corner, int stride) {
  native::require_aligned(corner, stride);
  for (int k = 0; k < native::share; k += native::run) {
    memcpy(corner + native::row_of(lane(), k) * stride + native::column_of(lane(), k), c.part + k,
           native::run * sizeof(float));
  }
}

KOKKOS_INLINE_FUNCTION void multiply_add(TileC& c, TileA const& a, TileB const& b) {
#if defined(LOCKSTEP_MODEL)
  model::multiply_tiles(c.part, a.part, b.part);
#else
  native::multiply_add(c.part, a.part, b.part);
#endif
}

#endif

}  // namespace lockstep::warp
