if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(support support/*.cpp)
target_link_libraries(support_test PRIVATE lockstep::support)

lockstep_test(toml toml/*.cpp)
target_link_libraries(toml_test PRIVATE lockstep::toml)

lockstep_test(numbers numbers/*.cpp)
target_link_libraries(numbers_test PRIVATE lockstep::formats)
