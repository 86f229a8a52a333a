// Defines LOCKSTEP_X86_HOST where kernels run on an x86 processor, and may use its intrinsics.
// The model GPU would not see their loads and stores, and a GPU's compiler has no use for them.
#pragma once

#if defined(__x86_64__) && !defined(LOCKSTEP_MODEL) && !defined(__CUDACC__) && !defined(__HIP__)
#define LOCKSTEP_X86_HOST
#include <immintrin.h>
#endif

namespace lockstep::warp {

// Whether -march names one of AMD's processors, since only those have SSE4a.
#if defined(__SSE4A__)
inline constexpr bool built_for_amd = true;
#else
inline constexpr bool built_for_amd = false;
#endif

// Whether kernels have vectors of 256 bits, and none wider.
#if defined(LOCKSTEP_X86_HOST) && defined(__AVX__) && !defined(__AVX512F__)
inline constexpr bool widest_is_avx = true;
#else
inline constexpr bool widest_is_avx = false;
#endif

}  // namespace lockstep::warp
