// A team's level 0 scratch as objects of one type, at that type's own alignment. A scratch View may
// start on any multiple of 8 bytes, which is too little for 16-byte accesses and for matrix tiles.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>

namespace lockstep::tuned {

// What to ask the policy for.
template <class T>
constexpr std::size_t scratch_bytes(int count) {
  return count * sizeof(T) + alignof(T);
}

// Every thread of the team calls this, and gets the same uninitialised objects.
template <class T, class Team>
KOKKOS_INLINE_FUNCTION T* take_scratch(Team const& team, int count) {
  void* const bytes = team.team_scratch(0).get_shmem_aligned(count * sizeof(T), alignof(T));
#if defined(__CUDA_ARCH__)
  __builtin_assume(__isShared(bytes));
  // A block holds one team. Kokkos tests that in every team_barrier, with a branch in the way.
  __builtin_assume(blockDim.z == 1);
#endif
  return static_cast<T*>(bytes);
}

}  // namespace lockstep::tuned
