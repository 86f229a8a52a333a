// Packing the chosen lanes of a CPU's vector together, which Kokkos SIMD does not offer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "warp/x86.hpp"

namespace lockstep::tuned {

inline constexpr int compress_length = 16;

// Copies those of compress_length floats that are above `bound` to `to`, in order, and returns how
// many they are. It may overwrite all compress_length floats there. For host code only.
inline int compress_above(float bound, float const* from, float* to) {
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX512F__)
  __m512 const values = _mm512_loadu_ps(from);
  __mmask16 const chosen = _mm512_cmp_ps_mask(values, _mm512_set1_ps(bound), _CMP_GT_OQ);
  _mm512_storeu_ps(to, _mm512_maskz_compress_ps(chosen, values));
  return std::popcount(chosen);
#elif defined(LOCKSTEP_X86_HOST) && defined(__AVX2__)
  // For each choice among 8 lanes, the numbers of the chosen ones, a byte each.
  static constexpr auto orders = [] {
    std::array<std::uint64_t, 256> table{};
    for (unsigned chosen = 0; chosen < table.size(); ++chosen) {
      for (unsigned lane = 8; lane-- > 0;) {
        if ((chosen >> lane) % 2 == 1) table[chosen] = table[chosen] << 8U | lane;
      }
    }
    return table;
  }();
  int count = 0;
  for (int first = 0; first < compress_length; first += 8) {
    __m256 const values = _mm256_loadu_ps(from + first);
    auto const chosen = static_cast<unsigned>(
        _mm256_movemask_ps(_mm256_cmp_ps(values, _mm256_set1_ps(bound), _CMP_GT_OQ)));
    __m256i const order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&orders[chosen]));
    _mm256_storeu_ps(to + count, _mm256_permutevar8x32_ps(values, order));
    count += std::popcount(chosen);
  }
  return count;
#else
  // Storing every value, and moving on only past the chosen ones, leaves no branch to mispredict.
  int count = 0;
  for (int k = 0; k < compress_length; ++k) {
    float const value = from[k];
    to[count] = value;
    count += value > bound ? 1 : 0;
  }
  return count;
#endif
}

}  // namespace lockstep::tuned
