add_executable(self_check claims.cpp main.cpp)
target_include_directories(self_check PRIVATE ..)
target_link_libraries(self_check PRIVATE lockstep::grader)
lockstep_use_common_headers(self_check)
