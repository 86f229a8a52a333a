lockstep_test(bench SOURCES command.cpp launch.cpp records.cpp summary.cpp
              LINK lockstep::bench_launch DEPENDS bench)

# Outside a driver the model prints its findings, and right code must draw none.
lockstep_test(bench_ours KOKKOS SOURCES ours.cpp LINK lockstep::bench_ours lockstep::journal
              PRESETS openmp cuda hip model)
set(strips "${PROJECT_SOURCE_DIR}/solutions/gpu/transpose/tuned_cpu.hpp")
if(TEST bench_ours AND LOCKSTEP_PRESET STREQUAL "openmp" AND EXISTS "${strips}")
  target_sources(bench_ours_test PRIVATE transpose.cpp)
endif()
if(TEST bench_ours)
  set_tests_properties(bench_ours bench_ours.full PROPERTIES
                       FAIL_REGULAR_EXPRESSION "finding [a-z_]+ ")
endif()
