// Reading and writing arrays that are larger than a CPU's caches. For host code only.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "warp/x86.hpp"

namespace lockstep::warp {

inline constexpr int cache_line_bytes = 64;

// Starts to fetch the cache line of this address, and does not wait for it.
inline void prefetch(void const* address) { __builtin_prefetch(address, 0, 2); }

// An ordinary store first reads its cache line from memory, only to overwrite it. A streaming store
// goes straight to memory. That is a loss if the output would have stayed in the caches.
inline bool worth_streaming(std::size_t bytes) { return bytes > std::size_t{24} << 20U; }

// Use it on consecutive addresses, so that the processor can gather whole lines.
inline void stream_store(std::int64_t* to, std::int64_t value) {
#ifdef LOCKSTEP_X86_HOST
  _mm_stream_si64(reinterpret_cast<long long*>(to), value);
#else
  *to = value;
#endif
}

// Copies one cache line's worth of bytes to the start of a line.
inline void stream_line(void* to, void const* from) {
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX512F__)
  _mm512_stream_si512(static_cast<__m512i*>(to), _mm512_loadu_si512(from));
#elif defined(LOCKSTEP_X86_HOST) && defined(__AVX__)
  for (std::size_t k = 0; k < cache_line_bytes / sizeof(__m256i); ++k) {
    _mm256_stream_si256(static_cast<__m256i*>(to) + k,
                        _mm256_loadu_si256(static_cast<__m256i const*>(from) + k));
  }
#elif defined(LOCKSTEP_X86_HOST)
  for (std::size_t k = 0; k < cache_line_bytes / sizeof(__m128i); ++k) {
    _mm_stream_si128(static_cast<__m128i*>(to) + k,
                     _mm_loadu_si128(static_cast<__m128i const*>(from) + k));
  }
#else
  std::memcpy(to, from, cache_line_bytes);
#endif
}

// A thread calls this after its last streaming store. Until then, others may not see those.
inline void finish_streaming() {
#ifdef LOCKSTEP_X86_HOST
  _mm_sfence();
#endif
}

}  // namespace lockstep::warp
