# shellcheck shell=bash
# What scripts/get-kokkos must know to build Kokkos for CUDA. It describes these functions.

toolkit_version() { nvcc --version | sed -n 's/.*, V//p'; }

least_toolkit_version() { [[ $1 == upstream ]] && echo 12.2 || echo 12.0; }

backend_options() { [[ $1 == upstream ]] || echo -DKokkos_ENABLE_CUDA_LAMBDA=ON; }

use_gpu_compiler() {
  export NVCC_WRAPPER_DEFAULT_COMPILER=$CXX
  CXX=$1/bin/nvcc_wrapper
}
