// How many teams to ask a multiprocessor to hold at once.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstddef>

namespace lockstep::tuned {

// Of the NVIDIA GPU that the build is for, such as 90 for sm_90. Otherwise 0.
#if defined(LOCKSTEP_SM)
inline constexpr int compute_capability = LOCKSTEP_SM;
#else
inline constexpr int compute_capability = 0;
#endif

// At least this much. Turing and AMD's GPUs have the least.
constexpr std::size_t scratch_of_multiprocessor(int capability) {
  if (capability < 70 || capability == 75) return 64 << 10;
  return capability == 80 || capability == 90 || capability == 100 ? 164 << 10 : 96 << 10;
}

// Beside a team's scratch, Kokkos keeps 8 bytes a thread and CUDA 1 KB.
constexpr int teams_that_fit(int threads, std::size_t bytes, int capability = compute_capability) {
  return static_cast<int>(scratch_of_multiprocessor(capability) / (bytes + 8 * threads + 1'280));
}

// LaunchBounds for `Wanted` teams, or for as many as fit: Kokkos refuses to launch with more.
template <int Threads, int Wanted, std::size_t ScratchBytes>
using FittingLaunchBounds =
    Kokkos::LaunchBounds<Threads, std::min(Wanted, teams_that_fit(Threads, ScratchBytes))>;

}  // namespace lockstep::tuned
