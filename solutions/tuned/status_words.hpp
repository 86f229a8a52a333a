// Words through which the running threads of one kernel tell each other their results.
//
// These are relaxed atomic loads and stores, so a whole message must fit in one word.
// Kokkos 4 builds its own from read-modify-write atomics, which is too slow to poll with. On CUDA a
// volatile access of one word is the same thing in one instruction.
#pragma once

#include <Kokkos_Core.hpp>

namespace lockstep::tuned {

template <class Word>
KOKKOS_INLINE_FUNCTION Word load_status(Word* place) {
#if defined(__CUDA_ARCH__)
  return *static_cast<Word volatile*>(place);
#elif defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_HIP)
  return __atomic_load_n(place, __ATOMIC_RELAXED);
#else
  return Kokkos::atomic_load(place);
#endif
}

template <class Word>
KOKKOS_INLINE_FUNCTION void store_status(Word* place, Word word) {
#if defined(__CUDA_ARCH__)
  *static_cast<Word volatile*>(place) = word;
#elif defined(KOKKOS_ENABLE_OPENMP) || defined(KOKKOS_ENABLE_HIP)
  __atomic_store_n(place, word, __ATOMIC_RELAXED);
#else
  Kokkos::atomic_store(place, word);
#endif
}

}  // namespace lockstep::tuned
