// A peer that is one of CUB's device-wide algorithms.
#pragma once

#include <cstddef>
#include <string>

#include "harness/comparison.hpp"
#include "support/error.hpp"

namespace lockstep::bench {

#ifdef KOKKOS_ENABLE_CUDA

// call(workspace, bytes) runs the algorithm, or with no workspace says how large one must be. CUB
// chooses its own launch, and its workspace is allocated once, outside the timing.
template <class Call>
PeerSetting cub_setting(std::string const& name, Call call, double other_bytes = 0) {
  auto const checked = [=](void* workspace, std::size_t bytes) {
    if (cudaError_t const error = call(workspace, bytes); error != cudaSuccess) {
      throw Fault(cudaGetErrorString(error));
    }
    return bytes;
  };
  std::size_t const bytes = checked(nullptr, 0);
  auto const workspace = allocate<char>("CUB's workspace", static_cast<Index>(bytes));
  return {name, [=] { checked(workspace.data(), bytes); },
          static_cast<double>(bytes) + other_bytes};
}

#endif

// CUB is fastest with 32-bit offsets, and instantiating each algorithm once keeps builds short.
inline void require_int_size(Index n) {
  if (n >= Index{1} << 31) {
    throw InputError("it takes fewer than 2^31 elements. Give a smaller --size.");
  }
}

}  // namespace lockstep::bench
