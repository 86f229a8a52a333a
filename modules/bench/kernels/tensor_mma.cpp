// tensor_mma: the product of two square matrices of halves, summed in floats, against cuBLAS.
#include "tensor_mma.hpp"

#include "kernels/cublas_peer.hpp"
#include "kernels/square_product.hpp"

#ifdef KOKKOS_ENABLE_CUDA

namespace lockstep::bench::tensor_mma_kernel {
namespace {

void compare_tensor_mma(Index size) {
  constexpr Index tile = 16;  // The lab takes only whole tiles.
  Index const side = size > 0 ? (side_for(size) + tile - 1) / tile * tile : 4096;
  SquareProduct<warp::Half> const product(side);
  compare({.input = "square",
           .size = side * side,
           .roof = Roof::unmeasured,
           .work = product.flops(),
           .least_ratio = 0.4,
           .bytes = product.bytes(),
           .input_bytes = product.input_bytes(),
           .prepare = [&](std::uint64_t seed) { product.draw(seed); },
           .is_right = [&] { return product.is_right(); },
           .ours = [&] { lab::half_gemm(product.a, product.b, product.c); },
           .peer = "cuBLAS",
           .peer_settings = cublas_settings(product)});
}

Kernel const kernel(compare_tensor_mma);

}  // namespace
}  // namespace lockstep::bench::tensor_mma_kernel
#endif
