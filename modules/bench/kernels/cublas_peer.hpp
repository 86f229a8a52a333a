// cuBLAS as the peer of a square product: its own choice of kernel, and the best few of cuBLASLt's.
#pragma once

#include <memory>

#include "kernels/square_product.hpp"
#include "support/error.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cublasLt.h>
#include <cublas_v2.h>

namespace lockstep::bench {

inline void require_success(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw Fault(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
  }
}

// Creates one of the library's objects, which is destroyed with the last setting that captures it.
template <class Object, class... Parameters, class... Arguments>
std::shared_ptr<Object> create(cublasStatus_t (*construct)(Object**, Parameters...),
                               cublasStatus_t (*destroy)(Object*), Arguments... arguments) {
  Object* object = nullptr;
  require_success(construct(&object, arguments...));
  return {object, destroy};
}

// Sums are in floats, and CUBLAS_COMPUTE_32F does not allow TF32. cuBLAS stores by columns, so it
// sees every matrix transposed, and is asked for b a.
template <class Input>
std::vector<PeerSetting> cublas_settings(SquareProduct<Input> const& product) {
  static constexpr auto input = std::is_same_v<Input, float> ? CUDA_R_32F : CUDA_R_16F;
  static constexpr float one = 1;
  static constexpr float zero = 0;
  auto const n = static_cast<int>(product.n);
  Input const* const a = product.a.data();
  Input const* const b = product.b.data();
  float* const c = product.c.data();

  auto const blas = create(cublasCreate, cublasDestroy);
  auto const plain = [=] {
    require_success(cublasGemmEx(blas.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, input, n,
                                 a, input, n, &zero, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F,
                                 CUBLAS_GEMM_DEFAULT));
  };
  std::vector<PeerSetting> settings{{"cublasGemmEx", plain}};

  auto const lt = create(cublasLtCreate, cublasLtDestroy);
  auto const operation =
      create(cublasLtMatmulDescCreate, cublasLtMatmulDescDestroy, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  auto const in = create(cublasLtMatrixLayoutCreate, cublasLtMatrixLayoutDestroy, input, n, n, n);
  auto const out =
      create(cublasLtMatrixLayoutCreate, cublasLtMatrixLayoutDestroy, CUDA_R_32F, n, n, n);
  auto const wishes = create(cublasLtMatmulPreferenceCreate, cublasLtMatmulPreferenceDestroy);
  std::uint64_t const room = 32 << 20;  // What NVIDIA recommends for Hopper.
  require_success(cublasLtMatmulPreferenceSetAttribute(
      wishes.get(), CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &room, sizeof room));
  cublasLtMatmulHeuristicResult_t choices[6];
  int found = 0;
  require_success(cublasLtMatmulAlgoGetHeuristic(lt.get(), operation.get(), in.get(), in.get(),
                                                 out.get(), out.get(), wishes.get(),
                                                 std::size(choices), choices, &found));
  for (int rank = 0; rank < found; ++rank) {
    auto const choice = choices[rank];
    auto const workspace = allocate<char>("workspace", choice.workspaceSize + vendor_alignment);
    auto const run = [=] {
      require_success(cublasLtMatmul(lt.get(), operation.get(), &one, b, in.get(), a, in.get(),
                                     &zero, c, out.get(), c, out.get(), &choice.algo,
                                     aligned(workspace.data()), choice.workspaceSize, nullptr));
    };
    settings.push_back({"cuBLASLt's choice " + std::to_string(rank + 1), run,
                        static_cast<double>(choice.workspaceSize)});
  }
  return settings;
}

}  // namespace lockstep::bench
#endif
