// spmv, tuned. The work is cut into equal shares, whatever the rows' lengths (tuned_shares.hpp),
// and a CPU's thread or a GPU's warp takes one share at a time.
#include "spmv.hpp"

#include "tuned_cpu.hpp"
#include "tuned_gpu.hpp"

void lab::spmv(SparseMatrix a, Kokkos::View<double const*> x, Kokkos::View<double*> y) {
  if (y.extent(0) == 0) return;
  if constexpr (lockstep::warp::on_gpu) {
    detail::multiply_by_warps(a, x, y);
  } else {
    detail::multiply_by_threads(a, x, y);
  }
}
