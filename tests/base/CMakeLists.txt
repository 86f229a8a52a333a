if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(support support/*.cpp)
target_link_libraries(support_test PRIVATE lockstep::support)
