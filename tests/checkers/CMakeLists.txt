if(NOT LOCKSTEP_PRESET STREQUAL "tools")
  add_subdirectory(model)
  return()
endif()

lockstep_test(mpi_diagnosis strict_mpi/datatypes_test.cpp strict_mpi/diagnosis_test.cpp)
target_link_libraries(mpi_diagnosis_test PRIVATE lockstep::mpi_diagnosis)

if(NOT MPI_CXX_FOUND)
  lockstep_skip_framework_test(strict_mpi "MPI was not found.")
  return()
endif()

add_executable(comm_scenarios EXCLUDE_FROM_ALL
  strict_mpi/right_code.cpp strict_mpi/right_datatypes.cpp strict_mpi/scenarios.cpp
  strict_mpi/wrong_code.cpp)
target_link_libraries(comm_scenarios PRIVATE lockstep::comm lockstep::public_headers)
# The compiler knows the size of a variable only when it optimises, as it does for an answer.
set_source_files_properties(strict_mpi/wrong_code.cpp PROPERTIES COMPILE_OPTIONS -O2)

lockstep_test(strict_mpi strict_mpi/lab_test.cpp strict_mpi/strict_test.cpp)
target_link_libraries(strict_mpi_test PRIVATE lockstep::grader)
add_dependencies(strict_mpi_test comm_scenarios)
target_compile_definitions(strict_mpi_test PRIVATE "LOCKSTEP_MPI_LAUNCHER=\"${MPIEXEC_EXECUTABLE}\"")
