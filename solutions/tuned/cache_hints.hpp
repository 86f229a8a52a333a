// Hints to a GPU's caches. They change no result, and only CUDA acts on them.
#pragma once

#include <Kokkos_Core.hpp>

namespace lockstep::tuned {

// Reads a number that nobody will want again, so that the caches drop it before anything else.
template <class T>
KOKKOS_INLINE_FUNCTION T load_once(T const* from) {
#if defined(__CUDA_ARCH__)
  return __ldcs(from);
#else
  return *from;
#endif
}

// Starts to bring this address's line of 128 bytes into L2, and does not wait for it.
KOKKOS_INLINE_FUNCTION void prefetch_to_l2([[maybe_unused]] void const* address) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#endif
}

}  // namespace lockstep::tuned
