// Put LOCKSTEP_INDEPENDENT before a loop in which no iteration uses what another writes. A CPU's
// compiler then vectorises it without first having to prove that its pointers do not overlap.
#pragma once

#if defined(LOCKSTEP_MODEL) || defined(__CUDACC__) || defined(__HIP__)
#define LOCKSTEP_INDEPENDENT
#elif defined(__clang__)
#define LOCKSTEP_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define LOCKSTEP_INDEPENDENT _Pragma("GCC ivdep")
#endif
