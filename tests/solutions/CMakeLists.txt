if(NOT TARGET lockstep::tuned OR NOT presets.${LOCKSTEP_PRESET}.used STREQUAL "available")
  return()
endif()

# NAME.cpp tests the tuned answers of these labs.
function(lockstep_tuned_test name track)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/labs/${track}/" OUTPUT_VARIABLE contracts)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/solutions/${track}/" OUTPUT_VARIABLE answers)
  list(TRANSFORM answers APPEND /tuned.cpp)
  lockstep_kokkos_test(${name} ${name}.cpp ${answers})
  target_include_directories(${name}_test PRIVATE ${contracts})
  target_link_libraries(${name}_test PRIVATE lockstep::tuned)
endfunction()

# The labs' own cases fit in one tile of these tuned answers, so here they meet longer inputs.
lockstep_tuned_test(tuned_patterns threads scan compact histogram radix_sort)

# Shapes that the labs' own cases do not reach: the edges of the tuned answers' panels and shares.
lockstep_tuned_test(tuned_products gpu gemm spmv tensor_mma)

lockstep_kokkos_test(bench_ours bench.cpp)
target_link_libraries(bench_ours_test PRIVATE lockstep::bench_ours)
if(preset.runs_on STREQUAL "cpu")
  target_sources(bench_ours_test PRIVATE transpose.cpp)
endif()
