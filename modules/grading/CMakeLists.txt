# From one answer to one result.

set(table "${PROJECT_SOURCE_DIR}/cmake/presets.toml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
file(READ "${table}" text)
file(CONFIGURE OUTPUT generated/presets.toml.inc CONTENT "R\"toml(@text@)toml\"\n" @ONLY)
lockstep_library(presets presets/presets.cpp)
target_link_libraries(lockstep_presets PUBLIC lockstep::toml)
target_include_directories(lockstep_presets PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

lockstep_library(course course/course.cpp course/find_answers.cpp course/lab.cpp)
target_link_libraries(lockstep_course PUBLIC lockstep::presets)

lockstep_library(session
  session/crash_report.cpp session/hosts.cpp session/journal_reader.cpp session/launch.cpp
  session/race_report.cpp session/session.cpp session/source_lines.cpp)
target_link_libraries(lockstep_session PUBLIC lockstep::presets lockstep::results lockstep::wire)

lockstep_library(judge
  judge/case_runner.cpp judge/compare.cpp judge/efficiency.cpp judge/instructions.cpp
  judge/judge_state.cpp judge/main.cpp judge/options.cpp judge/paraview.cpp judge/picture.cpp
  judge/race_detector_check.cpp judge/request.cpp judge/scaling.cpp judge/speed.cpp judge/vtk.cpp)
target_link_libraries(lockstep_judge PUBLIC
  lockstep::course lockstep::public_headers lockstep::session lockstep::terminal GTest::gtest)
target_link_libraries(lockstep_judge PRIVATE PNG::PNG)
target_precompile_headers(lockstep_judge PRIVATE <fmt/core.h> <gtest/gtest.h> <filesystem> <functional>)

lockstep_library(toolchain
  toolchain/availability.cpp toolchain/build_folder.cpp toolchain/includes.cpp toolchain/recipe.cpp)
target_link_libraries(lockstep_toolchain PUBLIC lockstep::course)

lockstep_library(sandbox
  sandbox/disk_use.cpp sandbox/landlock.cpp sandbox/sandbox.cpp sandbox/unused_user.cpp)
target_link_libraries(lockstep_sandbox PUBLIC lockstep::support)

lockstep_library(cluster
  cluster/dispatch.cpp cluster/job.cpp cluster/named_hosts.cpp cluster/placement.cpp
  cluster/site.cpp cluster/slurm.cpp)
target_link_libraries(lockstep_cluster PUBLIC lockstep::course lockstep::session)

lockstep_library(grader
  grader/answer_build.cpp grader/diagnostics.cpp grader/feedback.cpp grader/grader.cpp
  grader/judge_run.cpp grader/marks.cpp grader/milestones.cpp)
target_link_libraries(lockstep_grader PUBLIC
  lockstep::cluster lockstep::terminal lockstep::toolchain)

lockstep_use_common_headers(
  lockstep_presets lockstep_course lockstep_session lockstep_toolchain lockstep_sandbox
  lockstep_cluster lockstep_grader)
