// A scan across the lanes of a CPU's vector, which Kokkos SIMD does not offer.
#pragma once

#include <cstdint>

#include "warp/streaming.hpp"
#include "warp/x86.hpp"

namespace lockstep::tuned {

inline constexpr int running_sums_length = warp::cache_line_bytes / sizeof(std::int64_t);

// Fills the cache line that starts at `to` with `sum`, `sum` + from[0], and so on. Returns the sum
// that comes next. For host code only.
template <bool Streams>
std::int64_t write_running_sums(std::int64_t sum, int const* from, std::int64_t* to) {
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX512F__)
  // Each step adds the value 1, 2 or 4 lanes below, and masks off the lanes that have none.
  __m512i const terms =
      _mm512_maskz_cvtepi32_epi64(0xff, _mm256_loadu_si256(reinterpret_cast<__m256i const*>(from)));
  __m512i through = terms;
  through += _mm512_maskz_alignr_epi64(0xfe, through, through, 7);
  through += _mm512_maskz_alignr_epi64(0xfc, through, through, 6);
  through += _mm512_maskz_alignr_epi64(0xf0, through, through, 4);
  __m512i const sums = through - terms + _mm512_set1_epi64(sum);
  if constexpr (Streams) {
    _mm512_stream_si512(reinterpret_cast<__m512i*>(to), sums);
  } else {
    _mm512_store_si512(to, sums);
  }
  return sum + through[running_sums_length - 1];
#else
  for (int k = 0; k < running_sums_length; ++k) {
    if constexpr (Streams) {
      warp::stream_store(to + k, sum);
    } else {
      to[k] = sum;
    }
    sum += from[k];
  }
  return sum;
#endif
}

}  // namespace lockstep::tuned
