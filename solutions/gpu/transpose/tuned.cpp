// transpose, as fast as we could make it. A copy is the limit, and both machines come near it by
// moving whole lines of memory with many in flight. docs/performance.md has the figures.
#include "transpose.hpp"
#include "tuned_cpu.hpp"
#include "tuned_gpu.hpp"
#include "tuned_squares.hpp"
#include "warp/streaming.hpp"
#include "warp/warp.hpp"

void lab::transpose(Kokkos::View<float const**, Kokkos::LayoutRight> in,
                    Kokkos::View<float**, Kokkos::LayoutRight> out) {
  if (in.size() == 0) return;
  if (lockstep::warp::on_gpu) {
    detail::TransposeTiles{in, out}.launch();
  } else if (detail::TransposeSquares::suits(in.size())) {
    detail::TransposeSquares(in, out).launch();
  } else if (lockstep::warp::worth_streaming(2 * in.size() * sizeof(float))) {
    detail::TransposeStrips<true>(in, out).launch();
  } else {
    detail::TransposeStrips<false>(in, out).launch();
  }
}
