# The programs, one for each folder. `lab` builds each of the others when it is first needed.
include_directories(.)

add_executable(lab
  lab/check.cpp lab/choices.cpp lab/counts_text.cpp lab/explain.cpp lab/external.cpp lab/grade.cpp
  lab/machine.cpp lab/main.cpp lab/selftest.cpp lab/study.cpp lab/warp_picture.cpp)
target_link_libraries(lab PRIVATE lockstep::grader lockstep::progress)

add_executable(watch watch/main.cpp)
target_link_libraries(watch PRIVATE lockstep::grader lockstep::progress lockstep::watch)

add_executable(report report/main.cpp)
target_link_libraries(report PRIVATE lockstep::report)

add_executable(quiz quiz/main.cpp)
target_link_libraries(quiz PRIVATE lockstep::grader lockstep::quiz)

add_executable(calc calc/main.cpp)
target_link_libraries(calc PRIVATE lockstep::calc lockstep::terminal)

add_executable(scale scale/main.cpp)
target_link_libraries(scale PRIVATE lockstep::progress lockstep::scale)

add_executable(bench bench/main.cpp)
target_link_libraries(bench PRIVATE lockstep::bench_runner lockstep::terminal)

add_executable(matrix matrix/main.cpp)
target_link_libraries(matrix PRIVATE
  lockstep::course lockstep::matrix_market lockstep::terminal lockstep::wire)

add_executable(zoo zoo/main.cpp)
target_link_libraries(zoo PRIVATE lockstep::terminal lockstep::zoo)

add_executable(slides slides/main.cpp)
target_link_libraries(slides PRIVATE lockstep::course lockstep::terminal)

add_executable(run_ranks slides/run_ranks.cpp)
target_link_libraries(run_ranks PRIVATE lockstep::session)

add_executable(submit submit/main.cpp)
target_link_libraries(submit PRIVATE
  lockstep::grader lockstep::progress lockstep::publishing lockstep::quiz)

add_executable(publish publish/main.cpp)
target_link_libraries(publish PRIVATE lockstep::publishing lockstep::terminal)

add_executable(confine confine/main.cpp)
target_link_libraries(confine PRIVATE lockstep::sandbox)

lockstep_use_common_headers(
  lab watch report quiz calc scale bench matrix zoo slides run_ranks submit publish confine)

if(LOCKSTEP_CLASS_PACKAGES_FOUND)
  add_executable(class class/main.cpp class/quizzes.cpp class/steps.cpp)
  target_link_libraries(class PRIVATE lockstep::class_report lockstep::gradebook lockstep::quiz)

  add_executable(autograde autograde/main.cpp)
  target_link_libraries(autograde PRIVATE lockstep::autograde)

  lockstep_use_common_headers(class autograde)
else()
  lockstep_record(lacks.class "libarchive and yaml-cpp")
  lockstep_record(lacks.autograde "libarchive and yaml-cpp")
endif()
