lockstep_test(assessment *.cpp)
target_link_libraries(assessment_test PRIVATE lockstep::assessment lockstep::classroom)
add_dependencies(assessment_test confine)
