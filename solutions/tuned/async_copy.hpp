// Copies of 16 bytes from a View to scratch, which go on while the thread does other work.
//
// From sm_80 on they pass through no register. Elsewhere each is over before its call returns.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

#include "tuned/packet.hpp"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define LOCKSTEP_ASYNC_COPIES
#endif

namespace lockstep::tuned {

// As words, because nvcc takes halves apart and puts them together again.
using Words = Packet<std::uint32_t, 4>;

// Unless `wanted`, it reads nothing and writes zeros.
KOKKOS_INLINE_FUNCTION void start_copy(Words& in_scratch, Words const* from, bool wanted) {
#if defined(LOCKSTEP_ASYNC_COPIES)
  auto const to = static_cast<std::uint32_t>(__cvta_generic_to_shared(&in_scratch));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from),
               "r"(wanted ? 16 : 0)
               : "memory");
#else
  in_scratch = wanted ? *from : Words{};
#endif
}

// Waits for this thread's copies. Other threads see them after a barrier.
KOKKOS_INLINE_FUNCTION void finish_copies() {
#if defined(LOCKSTEP_ASYNC_COPIES)
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

}  // namespace lockstep::tuned
