lockstep_library(assessment *.cpp)
target_include_directories(lockstep_assessment PUBLIC ..)
target_link_libraries(lockstep_assessment PUBLIC lockstep::course_file lockstep::grader lockstep::quiz)
lockstep_use_common_headers(lockstep_assessment)
