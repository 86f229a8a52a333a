// spmv: a sparse matrix of doubles times a vector, against Kokkos Kernels or cuSPARSE.
#include "spmv.hpp"

#include "kernels/sparse_product.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cusparse.h>
#else
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>
#endif

namespace lockstep::bench::spmv_kernel {
namespace {

#ifdef KOKKOS_ENABLE_CUDA

void require_success(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) {
    throw Fault(std::string("cuSPARSE failed: ") + cusparseGetErrorString(status));
  }
}

// One of cuSPARSE's algorithms. Its workspace and its study of the pattern are not timed.
class Cusparse {
 public:
  Cusparse(SparseProduct const& given, cusparseSpMVAlg_t algorithm) : algorithm_(algorithm) {
    require_success(cusparseCreate(&handle_));
    require_success(cusparseCreateCsr(&a_, given.rows(), given.rows(), given.entries(),
                                      given.row_begin.data(), given.columns.data(),
                                      given.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    require_success(cusparseCreateDnVec(&x_, given.rows(), given.x.data(), CUDA_R_64F));
    require_success(cusparseCreateDnVec(&y_, given.rows(), given.y.data(), CUDA_R_64F));
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    workspace_ = allocate<char>("workspace", static_cast<Index>(bytes));
#if CUSPARSE_VERSION >= 12300
    call(cusparseSpMV_preprocess, workspace_.data());
#endif
  }
  Cusparse(Cusparse const&) = delete;
  ~Cusparse() {
    cusparseDestroyDnVec(y_);
    cusparseDestroyDnVec(x_);
    cusparseDestroySpMat(a_);
    cusparseDestroy(handle_);
  }

  void multiply() const { call(cusparseSpMV, workspace_.data()); }
  double workspace_bytes() const { return static_cast<double>(workspace_.size()); }

 private:
  template <class Function, class Last>
  void call(Function function, Last last) const {
    double const one = 1;
    double const zero = 0;
    require_success(function(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a_, x_, &zero, y_,
                             CUDA_R_64F, algorithm_, last));
  }

  cusparseSpMVAlg_t algorithm_;
  cusparseHandle_t handle_ = nullptr;
  cusparseSpMatDescr_t a_ = nullptr;
  cusparseDnVecDescr_t x_ = nullptr;
  cusparseDnVecDescr_t y_ = nullptr;
  Kokkos::View<char*> workspace_;
};

std::vector<PeerSetting> peer_settings(SparseProduct const& given) {
  auto const setting = [&](char const* name, cusparseSpMVAlg_t algorithm) {
    auto const peer = std::make_shared<Cusparse>(given, algorithm);
    return PeerSetting{name, [peer] { peer->multiply(); }, peer->workspace_bytes()};
  };
  return {setting("CSR_ALG1", CUSPARSE_SPMV_CSR_ALG1), setting("CSR_ALG2", CUSPARSE_SPMV_CSR_ALG2)};
}

#else

// The first row of each thread, such that all have nearly equal numbers of entries.
Kokkos::View<int*> even_blocks(SparseProduct const& given) {
  Index const threads = Kokkos::DefaultExecutionSpace().concurrency();
  auto const blocks = allocate<int>("blocks", threads + 1);
  int const* const begins = given.row_begin.data();
  for (Index thread = 0; thread <= threads; ++thread) {
    Index const entry = given.entries() * thread / threads;
    blocks(thread) = std::lower_bound(begins, begins + given.rows(), entry) - begins;
  }
  return blocks;
}

// Left alone, it picks a schedule by the matrix's size. Given blocks of rows, which are found
// beforehand, it runs a plain OpenMP loop.
std::vector<PeerSetting> peer_settings(SparseProduct const& given) {
  using Device = Kokkos::DefaultExecutionSpace::device_type;
  using Matrix = KokkosSparse::CrsMatrix<double, int, Device, void, int>;
  Matrix const plain("a", given.rows(), given.rows(), given.entries(), given.values,
                     given.row_begin, given.columns);
  Matrix in_blocks = plain;
  in_blocks.graph.row_block_offsets = even_blocks(given);
  auto const multiply = [&](Matrix const& a) {
    return [a, &given] { KokkosSparse::spmv("N", 1.0, a, given.x, 0.0, given.y); };
  };
  return {{"its own schedule", multiply(plain)}, {"even blocks of rows", multiply(in_blocks)}};
}

#endif

void compare_matrix(std::string const& input, SparseProduct const& given) {
  compare({.input = input,
           .size = given.entries(),
           .roof = Roof::memory,
           .work = sparse_bytes(given.rows(), given.entries()),
           .least_ratio = on_gpu ? 0.95 : 1.0,
           .flops = 2.0 * given.entries(),
           .prepare = [&](std::uint64_t seed) { draw(given, seed); },
           .is_right = [&] { return is_right(given); },
           .ours =
               [&] {
                 lab::spmv({given.row_begin, given.columns, given.values}, given.x, given.y);
               },
           .peer = on_gpu ? "cuSPARSE" : "Kokkos Kernels",
           .peer_settings = peer_settings(given)});
}

void compare_spmv(Index size) {
  Index const entries = size > 0 ? size : beyond_the_caches();
  compare_matrix("stencil", lay_out(StencilPattern(entries)));
  compare_matrix("power-law", lay_out(PowerLawPattern(entries)));
}

Kernel const kernel(compare_spmv);

}  // namespace
}  // namespace lockstep::bench::spmv_kernel
