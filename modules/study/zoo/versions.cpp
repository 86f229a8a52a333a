#include "zoo/versions.hpp"

#include <cstdlib>

#include "support/process.hpp"

namespace lockstep::zoo {
namespace {

std::string variable(char const* name, std::string const& otherwise) {
  char const* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace

std::vector<Version> versions(bool has_nvidia_gpu, bool has_amd_gpu) {
  using Words = std::vector<std::string>;
  Words const host{variable("CXX", "c++")};
  Words const nvcc{variable("CUDA_HOME", "/usr/local/cuda") + "/bin/nvcc", "nvcc"};
  Words const hipcc{variable("ROCM_PATH", "/opt/rocm") + "/bin/hipcc", "hipcc"};
  std::string const openmp = "Use GCC, or install Clang's OpenMP library, libomp-dev.";

  // With no card, these two are still compiled. hipcc finds a card's architecture by itself.
  auto const for_nvidia = has_nvidia_gpu ? Words{"-arch=native"} : Words{};
  auto const for_amd =
      has_amd_gpu ? Words{} : Words{"--offload-arch=" + variable("LOCKSTEP_HIP_ARCH", "gfx908")};

  // The SYCL runtime lies beside its compiler, where the loader does not look.
  Words const for_sycl{"-fsycl", "-Xlinker",
                       "-rpath=" + (find_program("icpx").parent_path() / "../lib").string()};

  return {
      {"pthreads", "pthreads.cpp", "", host, {"-pthread"}, "pthread.h", "Install g++."},
      {"openmp", "openmp.cpp", "", host, {"-fopenmp"}, "omp.h", openmp},
      {"intrinsics", "intrinsics.cpp", "", host, {}, "immintrin.h", "Use an x86-64 machine."},
      {"openmp-target", "openmp_target.cpp", "", host, {"-fopenmp"}, "omp.h", openmp},
      {"openacc", "openacc.cpp", "", {"g++"}, {"-fopenacc"}, "openacc.h", "Install g++."},
      {"opencl",
       "opencl.cpp",
       "",
       host,
       {"-lOpenCL"},
       "CL/opencl.hpp",
       "Run: scripts/install-packages zoo"},
      {"sycl", "sycl.cpp", "", {"icpx"}, for_sycl, "", "zoo/README.md says how to get it."},
      {"cuda", "cuda.cu", "", nvcc, for_nvidia, "",
       "Install the CUDA toolkit, or load its module."},
      {"hip", "hip.cpp", "", hipcc, for_amd, "", "Run: scripts/install-packages hip"},
      {"kokkos-openmp", "kokkos.cpp", "openmp"},
      {"kokkos-cuda", "kokkos.cpp", "cuda"},
      {"kokkos-hip", "kokkos.cpp", "hip"},
  };
}

}  // namespace lockstep::zoo
