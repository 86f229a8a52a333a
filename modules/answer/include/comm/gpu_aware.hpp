// Whether MPI can reach a GPU's memory. An answer may include this.
#pragma once

#include <mpi.h>

#include <Kokkos_Core.hpp>

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#ifdef LOCKSTEP_MODEL
#include "model/model.hpp"
#endif

namespace lockstep::comm {

// True if MPI may be given addresses in device memory. It is false on a CPU, which has none.
// Either way MPI knows nothing of Kokkos's kernels, so fence before it touches what they use.
inline bool is_gpu_aware() {
#if defined(LOCKSTEP_MODEL)
  return model::mpi_is_gpu_aware;
#elif defined(KOKKOS_ENABLE_CUDA) && defined(OMPI_HAVE_MPI_EXT_CUDA)
  return MPIX_Query_cuda_support() != 0;
#elif defined(KOKKOS_ENABLE_HIP) && defined(OMPI_HAVE_MPI_EXT_ROCM)
  return MPIX_Query_rocm_support() != 0;
#else
  return false;
#endif
}

}  // namespace lockstep::comm
