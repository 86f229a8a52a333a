if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(wire wire/*.cpp)
target_link_libraries(wire_test PRIVATE lockstep::support lockstep::wire)
