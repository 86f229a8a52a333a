if(LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

# The driver's library has a main of its own, so this takes just the files under test.
set(driver "${PROJECT_SOURCE_DIR}/modules/answer/driver")
lockstep_kokkos_test(driver *.cpp
  "${driver}/bytes.cpp" "${driver}/call.cpp" "${driver}/judge_channel.cpp" "${driver}/page_watch.cpp")
target_include_directories(driver_test PRIVATE "${driver}/..")
target_link_libraries(driver_test PRIVATE lockstep::wire)
