if(NOT TARGET lockstep::assessment)
  return()
endif()

lockstep_test(assessment *.cpp)
target_link_libraries(assessment_test PRIVATE lockstep::assessment)
