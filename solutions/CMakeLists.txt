# What the tuned solutions share. No answer can include any of it.
if(LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

add_library(lockstep_tuned INTERFACE)
add_library(lockstep::tuned ALIAS lockstep_tuned)
target_include_directories(lockstep_tuned INTERFACE .)
target_link_libraries(lockstep_tuned INTERFACE lockstep::public_headers)

# Our side of the benchmarks that belong to no lab.
lockstep_library(bench_ours bench/stencil.cpp bench/sum.cpp bench/triad.cpp)
target_include_directories(lockstep_bench_ours PUBLIC "${PROJECT_SOURCE_DIR}/modules/bench")
target_link_libraries(lockstep_bench_ours PUBLIC lockstep::tuned)
lockstep_use_kokkos(lockstep_bench_ours -O3)
# A GPU's compiler has no precompiled headers, and most of its time goes on Kokkos's.
if(LOCKSTEP_DEVICE_COMPILER)
  set_target_properties(lockstep_bench_ours PROPERTIES UNITY_BUILD ON)
endif()
