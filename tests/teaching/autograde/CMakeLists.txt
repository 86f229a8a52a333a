lockstep_test(autograde *.cpp)
target_link_libraries(autograde_test PRIVATE lockstep::autograde)
add_dependencies(autograde_test autograde class confine lab submit)
