# The judge's library has a main of its own, so this takes just the files under test.
lockstep_test(judge SOURCES speed.cpp "${PROJECT_SOURCE_DIR}/modules/judge/speed.cpp"
                            vtk.cpp "${PROJECT_SOURCE_DIR}/modules/judge/vtk.cpp"
              LINK lockstep::session)
if(TARGET judge_test AND EXISTS "${PROJECT_SOURCE_DIR}/labs/gpu/lookback")
  target_sources(judge_test PRIVATE kokkos_version.cpp)
  add_dependencies(judge_test lookback_check)
endif()
