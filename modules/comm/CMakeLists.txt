# The reasoning of strict MPI, which needs no MPI and is tested without it.
lockstep_module(comm_diagnosis SOURCES diagnosis.cpp origin.cpp report.cpp LINK lockstep::journal)

lockstep_module(comm OBJECT
  SOURCES agreement.cpp buffer.cpp collectives.cpp communicator.cpp completion.cpp ledger.cpp
          monitor.cpp one_sided.cpp point_to_point.cpp polling.cpp roll_call.cpp world.cpp
  LINK lockstep::comm_diagnosis lockstep::journal MPI::MPI_CXX)
if(LOCKSTEP_PRESET STREQUAL "model")
  set_source_files_properties(buffer.cpp PROPERTIES COMPILE_DEFINITIONS LOCKSTEP_MODEL)
endif()
