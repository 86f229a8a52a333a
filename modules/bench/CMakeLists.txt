# The benchmarks: the runner behind `lab bench`, and a program for each kernel and its peer.

if(LOCKSTEP_PRESET STREQUAL "tools")
  lockstep_library(bench_runner runner/*.cpp)
  target_link_libraries(lockstep_bench_runner PUBLIC
    lockstep::cluster lockstep::formats lockstep::performance lockstep::toolchain)
  lockstep_use_common_headers(lockstep_bench_runner)
  return()
endif()

lockstep_library(bench_harness harness/comparison.cpp harness/memory.cpp harness/roofs.cpp)
target_link_libraries(lockstep_bench_harness PUBLIC lockstep::public_headers)
target_include_directories(lockstep_bench_harness PUBLIC ../base PRIVATE ../answer)
lockstep_use_kokkos(lockstep_bench_harness -O3)
if(preset.threads OR LOCKSTEP_DEVICE_COMPILER)
  target_sources(lockstep_bench_harness PRIVATE harness/triad_peer.cpp)
endif()
# A GPU's compiler has no precompiled headers, and most of its time goes on Kokkos's.
if(LOCKSTEP_DEVICE_COMPILER)
  set_target_properties(lockstep_bench_harness PROPERTIES UNITY_BUILD ON)
endif()

lockstep_whole_library(bench_one_rank harness/one_rank.cpp)
target_include_directories(lockstep_bench_one_rank PRIVATE .)
if(MPI_CXX_FOUND)
  lockstep_whole_library(bench_mpi_ranks harness/mpi_ranks.cpp)
  target_include_directories(lockstep_bench_mpi_ranks PRIVATE .)
  target_link_libraries(lockstep_bench_mpi_ranks PUBLIC MPI::MPI_CXX)
endif()

add_subdirectory(kernels)
