// Put LOCKSTEP_UNROLL before a loop with constant bounds. A GPU keeps a local array in registers
// only if every loop that indexes it is unrolled, and a compiler may decline to unroll a long one.
#pragma once

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define LOCKSTEP_UNROLL _Pragma("unroll")
#else
#define LOCKSTEP_UNROLL
#endif
