// Transposing a small block in a CPU's vectors, which Kokkos SIMD does not offer.
#pragma once

#include <cstdint>

#include "warp/x86.hpp"

namespace lockstep::tuned {

inline constexpr int block_rows = 8;
inline constexpr int block_columns = 16;

// Element (i, j) of a block of block_rows x block_columns floats becomes element (j, i) of `to`.
// A stride is the distance between rows, in floats. For host code only.
inline void transpose_block(float const* from, std::int64_t from_stride, float* to,
                            std::int64_t to_stride) {
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX__)
  // AVX shuffles cheaply only within each half of a vector. So the loads pair row i with row i + 4,
  // and each half transposes a 4 x 4 block of its own.
  for (int j = 0; j < block_columns; j += 4) {
    auto const rows = [&](int i) {
      return _mm256_loadu2_m128(from + (i + 4) * from_stride + j, from + i * from_stride + j);
    };
    __m256 const even_left = _mm256_unpacklo_ps(rows(0), rows(2));
    __m256 const even_right = _mm256_unpackhi_ps(rows(0), rows(2));
    __m256 const odd_left = _mm256_unpacklo_ps(rows(1), rows(3));
    __m256 const odd_right = _mm256_unpackhi_ps(rows(1), rows(3));
    _mm256_storeu_ps(to + j * to_stride, _mm256_unpacklo_ps(even_left, odd_left));
    _mm256_storeu_ps(to + (j + 1) * to_stride, _mm256_unpackhi_ps(even_left, odd_left));
    _mm256_storeu_ps(to + (j + 2) * to_stride, _mm256_unpacklo_ps(even_right, odd_right));
    _mm256_storeu_ps(to + (j + 3) * to_stride, _mm256_unpackhi_ps(even_right, odd_right));
  }
#else
  for (int j = 0; j < block_columns; ++j) {
    for (int i = 0; i < block_rows; ++i) {
      to[j * to_stride + i] = from[i * from_stride + j];
    }
  }
#endif
}

}  // namespace lockstep::tuned
