if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

lockstep_test(course_file course_file/*.cpp)
target_link_libraries(course_file_test PRIVATE lockstep::course_file)

lockstep_test(gradebook gradebook/*.cpp)
target_link_libraries(gradebook_test PRIVATE lockstep::gradebook)

lockstep_test(publishing publishing/*.cpp)
target_link_libraries(publishing_test PRIVATE lockstep::publishing lockstep::quiz)

if(LOCKSTEP_CLASS_PACKAGES_FOUND)
  lockstep_test(submissions submissions/*.cpp)
  target_link_libraries(submissions_test PRIVATE lockstep::submissions)

  lockstep_test(classroom classroom/*.cpp)
  target_link_libraries(classroom_test PRIVATE lockstep::class_report)

  add_subdirectory(assessment)
  add_subdirectory(autograde)
else()
  lockstep_skip_framework_test(classroom "Run: scripts/install-packages class")
endif()
