lockstep_test(autograde *.cpp)
target_link_libraries(autograde_test PRIVATE lockstep::autograde)
