if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(commands lab/answer_contract.cpp lab/bad_answers.cpp lab/model.cpp lab/usage.cpp)
target_link_libraries(commands_test PRIVATE lockstep::grader lockstep::progress)
add_dependencies(commands_test lab)

lockstep_test(tsan lab/tsan.cpp)
target_link_libraries(tsan_test PRIVATE lockstep::support)
add_dependencies(tsan_test lab)

if(LOCKSTEP_CLASS_PACKAGES_FOUND)
  lockstep_test(class_command class/*.cpp)
  target_link_libraries(class_command_test PRIVATE lockstep::quiz)
  add_dependencies(class_command_test autograde class confine submit)
else()
  lockstep_skip_framework_test(class_command "Run: scripts/install-packages class")
endif()
