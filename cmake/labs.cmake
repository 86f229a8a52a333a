# Finds each lab by its folder, and gives it these targets and tests:
#   <lab>_check                    the judge
#   <lab>_driver                   the object file of driver.cpp
#   <lab>_student, <lab>_solution  that with an answer, tested as <lab>.student and <lab>.solution

lockstep_precompiled_header(judge_header <judge/judge.hpp>)
target_link_libraries(judge_header PRIVATE lockstep::judge)
target_compile_options(judge_header PRIVATE -O2)

# The next two functions use the variables of lockstep_add_lab.
function(lockstep_add_judge target source)
  add_executable(${target} "${source}" ${oracles})
  target_include_directories(${target} PRIVATE "${folder}")
  target_link_libraries(${target} PRIVATE lockstep::judge)
  target_compile_options(${target} PRIVATE -O2)
  target_precompile_headers(${target} REUSE_FROM judge_header)
endfunction()

function(lockstep_test_answer role source)
  if(NOT EXISTS "${source}" OR NOT LOCKSTEP_PRESET IN_LIST toml.presets)
    return()
  elseif(unmet)
    lockstep_skipped_test(${lab}.${role} "${unmet} was not found.")
    set_tests_properties(${lab}.${role} PROPERTIES LABELS "${lab};${track};${role}")
    return()
  endif()

  set(target ${lab}_${role})
  lockstep_add_answer(${target} "${toml.needs}" "${source}" $<TARGET_OBJECTS:${lab}_driver>)
  target_include_directories(${target} PRIVATE "${folder}")
  set(options "")
  if(role STREQUAL "student")
    list(APPEND options --skip-if-starter)
    set_property(TARGET ${target} PROPERTY EXCLUDE_FROM_ALL $<NOT:$<BOOL:${LOCKSTEP_BUILD_STUDENT}>>)
  elseif(LOCKSTEP_WERROR)
    target_compile_options(${target} PRIVATE -Werror=all -Werror=extra)
  endif()
  if("mpi" IN_LIST toml.needs)
    list(APPEND options --mpi-launcher "${MPIEXEC_EXECUTABLE}")
  endif()
  foreach(word IN LISTS LOCKSTEP_RUN_PREFIX)
    list(APPEND options "--prefix=${word}")
  endforeach()
  set_property(TARGET ${lab}_check PROPERTY EXCLUDE_FROM_ALL OFF)
  add_test(NAME ${lab}.${role}
           COMMAND ${lab}_check --lab "${folder}" --driver $<TARGET_FILE:${target}>
                   --preset ${LOCKSTEP_PRESET} --source "${source}" ${options})
  set_tests_properties(${lab}.${role} PROPERTIES LABELS "${lab};${track};${role}"
                       SKIP_RETURN_CODE 77)
endfunction()

function(lockstep_add_lab folder)
  cmake_path(GET folder FILENAME lab)
  cmake_path(GET folder PARENT_PATH track)
  cmake_path(GET track FILENAME track)
  if(NOT lab MATCHES "^[A-Za-z0-9_-]+$" OR TARGET ${lab}_check OR NOT EXISTS "${folder}/check.cpp")
    message(STATUS "Leaving out ${folder}: it needs a plain name of its own, and a check.cpp")
    return()
  endif()

  set(oracles ${lab_files})
  list(FILTER oracles INCLUDE REGEX "/${lab}/[^/]*_oracle\\.cpp$")
  lockstep_add_judge(${lab}_check "${folder}/check.cpp")
  set(private_judges ${private_sources})
  list(FILTER private_judges INCLUDE REGEX "/${lab}/[^/]*$")
  foreach(source IN LISTS private_judges)
    cmake_path(GET source STEM judge)
    lockstep_add_judge(${judge} "${source}")
    set_property(TARGET ${judge} PROPERTY EXCLUDE_FROM_ALL ON)
  endforeach()
  if(LOCKSTEP_PRESET STREQUAL "tools")
    return()
  endif()
  set_property(TARGET ${lab}_check PROPERTY EXCLUDE_FROM_ALL ON)

  # One broken lab must not stop a student from working on the others.
  lockstep_read_toml("${folder}/lab.toml" toml)
  if(toml_error OR NOT EXISTS "${folder}/driver.cpp")
    lockstep_skipped_test(${lab}.solution "it needs a driver.cpp and a valid lab.toml. ${toml_error}")
    return()
  endif()

  lockstep_record(needs.${lab} ${toml.needs})
  lockstep_record(presets.${lab} ${toml.presets})
  lockstep_unmet_need("${toml.needs}" unmet)
  if(NOT unmet)
    add_library(${lab}_driver OBJECT EXCLUDE_FROM_ALL "${folder}/driver.cpp")
    lockstep_use_public_headers(${lab}_driver "${toml.needs}")
    target_link_libraries(${lab}_driver PRIVATE lockstep::driver)
    if("mpi" IN_LIST toml.needs)
      target_link_libraries(${lab}_driver PRIVATE lockstep::comm)
    endif()
    # These drivers hold baselines that answers are timed against.
    if("kernels" IN_LIST toml.needs OR LOCKSTEP_DEVICE_COMPILER)
      lockstep_use_kokkos(${lab}_driver -O3)
    else()
      lockstep_use_kokkos(${lab}_driver -O1)
    endif()
    lockstep_record(driver.${lab} $<TARGET_OBJECTS:${lab}_driver>)
  endif()
  lockstep_test_answer(student "${folder}/${lab}.cpp")
  lockstep_test_answer(solution "${PROJECT_SOURCE_DIR}/solutions/${track}/${lab}/${lab}.cpp")
endfunction()

# Judges with an instructor's private cases, which `lab class` writes.
file(GLOB private_sources CONFIGURE_DEPENDS "${PROJECT_BINARY_DIR}/private/*/*.cpp")

# Watching the sources too makes CMake look again when a half-written lab gains a file.
file(GLOB lab_files CONFIGURE_DEPENDS labs/*/*/lab.toml labs/*/*/*.cpp solutions/*/*/*.cpp)
foreach(file IN LISTS lab_files)
  if(file MATCHES "^(.*)/lab\\.toml$")
    lockstep_add_lab("${CMAKE_MATCH_1}")
  endif()
endforeach()
