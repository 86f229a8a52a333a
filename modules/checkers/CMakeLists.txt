# The model GPU and strict MPI. They know nothing of labs.

if(preset.runs_on STREQUAL "model")
  add_subdirectory(model)
endif()

# The part of strict MPI that needs no MPI, and is tested without it.
lockstep_library(mpi_diagnosis
  strict_mpi/call_site.cpp strict_mpi/diagnosis.cpp strict_mpi/rank_report.cpp
  strict_mpi/signature.cpp strict_mpi/window_access.cpp)
target_link_libraries(lockstep_mpi_diagnosis PUBLIC lockstep::journal)

if(MPI_CXX_FOUND)
  lockstep_whole_library(strict_mpi
    strict_mpi/any_source.cpp strict_mpi/buffer.cpp strict_mpi/collective_check.cpp
    strict_mpi/collectives.cpp strict_mpi/communicator.cpp strict_mpi/completion.cpp
    strict_mpi/datatype.cpp strict_mpi/leaks.cpp strict_mpi/message_counts.cpp
    strict_mpi/message_types.cpp strict_mpi/monitor.cpp strict_mpi/one_sided.cpp
    strict_mpi/point_to_point.cpp strict_mpi/polling.cpp strict_mpi/variables.cpp
    strict_mpi/wait_reports.cpp strict_mpi/window.cpp)
  target_link_libraries(lockstep_strict_mpi PUBLIC lockstep::mpi_diagnosis MPI::MPI_CXX)
  if(TARGET lockstep::model)
    target_compile_definitions(lockstep_strict_mpi PRIVATE LOCKSTEP_MODEL)
    target_include_directories(lockstep_strict_mpi PRIVATE model/include)
  endif()
endif()
