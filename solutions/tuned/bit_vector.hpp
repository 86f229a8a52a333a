// A CPU's vector as a row of bits, for processors that can count them as fast as they combine them.
#pragma once

#include <bit>
#include <cstdint>

#include "warp/x86.hpp"

namespace lockstep::tuned {

// A BitVector is some 64-bit words, with the operators of one. For host code only. count_ones gives
// each word's number of set bits, and sum_of_words adds the words up.
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX512VPOPCNTDQ__)

using BitVector [[gnu::vector_size(64)]] = std::uint64_t;

inline BitVector count_ones(BitVector bits) {
  return reinterpret_cast<BitVector>(_mm512_popcnt_epi64(reinterpret_cast<__m512i>(bits)));
}

inline std::uint64_t sum_of_words(BitVector words) {
  std::uint64_t sum = 0;
  for (int k = 0; k < 8; ++k) {
    sum += words[k];
  }
  return sum;
}

#else

using BitVector = std::uint64_t;

inline BitVector count_ones(BitVector bits) { return std::popcount(bits); }
inline std::uint64_t sum_of_words(BitVector words) { return words; }

#endif

inline constexpr int bit_vector_length = 8 * sizeof(BitVector);

}  // namespace lockstep::tuned
