if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(setup kokkos_sources.cpp launcher.cpp layers.cpp)
target_link_libraries(setup_test PRIVATE lockstep::support)
