if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(bench command.cpp records.cpp run_kernel.cpp summary.cpp)
target_link_libraries(bench_test PRIVATE lockstep::bench_runner)
add_dependencies(bench_test bench)
