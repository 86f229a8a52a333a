// gemm, tuned. Both paths keep a block of c in registers and feed it from the nearest memory, but a
// GPU shares that memory among a team of threads, and a CPU has a core's own cache and vectors.
#include "gemm.hpp"

// Not `if constexpr`, because the model GPU has no SIMD types.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(LOCKSTEP_MODEL)
#include "tuned_gpu.hpp"
#else
#include "tuned_cpu.hpp"
#endif

void lab::gemm(ConstMatrix a, ConstMatrix b, Matrix c) {
  if (c.size() == 0) return;
  if (a.extent(1) == 0) return Kokkos::deep_copy(c, 0.0F);
  detail::multiply(a, b, c);
}
