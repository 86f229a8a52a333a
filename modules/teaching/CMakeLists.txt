# An instructor's tools.

lockstep_library(course_file course_file/course_file.cpp)
target_link_libraries(lockstep_course_file PUBLIC lockstep::course lockstep::formats)

lockstep_library(publishing
  publishing/bundle.cpp publishing/handout.cpp publishing/new_lab.cpp publishing/packages.cpp
  publishing/student_copy.cpp)
target_link_libraries(lockstep_publishing PUBLIC lockstep::course_file)

lockstep_library(gradebook gradebook/gradebook.cpp)
target_link_libraries(lockstep_gradebook PUBLIC lockstep::formats)

lockstep_use_common_headers(lockstep_course_file lockstep_publishing lockstep_gradebook)

add_subdirectory(packaging)

if(NOT LOCKSTEP_CLASS_PACKAGES_FOUND)
  return()
endif()

lockstep_library(submissions
  submissions/choice.cpp submissions/entries.cpp submissions/gradescope_export.cpp
  submissions/layout.cpp submissions/student_files.cpp submissions/submissions.cpp)
target_link_libraries(lockstep_submissions PUBLIC lockstep::course)
target_link_libraries(lockstep_submissions PRIVATE LibArchive::LibArchive yaml-cpp::yaml-cpp)

lockstep_library(classroom
  classroom/counted_marks.cpp classroom/marking.cpp classroom/overrides.cpp
  classroom/private_cases.cpp classroom/roster.cpp classroom/sandboxed_grader.cpp
  classroom/terms.cpp)
target_link_libraries(lockstep_classroom PUBLIC
  lockstep::course_file lockstep::grader lockstep::sandbox lockstep::submissions)

lockstep_library(class_report
  class_report/class_page.cpp class_report/feedback_page.cpp class_report/files.cpp
  class_report/json.cpp class_report/junit.cpp)
target_link_libraries(lockstep_class_report PUBLIC lockstep::classroom)

lockstep_library(autograde autograde/formats.cpp)
target_link_libraries(lockstep_autograde PUBLIC lockstep::class_report)

lockstep_use_common_headers(
  lockstep_submissions lockstep_classroom lockstep_class_report lockstep_autograde)
