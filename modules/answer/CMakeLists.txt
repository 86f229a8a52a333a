# What is compiled or linked with a student's file.

add_library(lockstep_public_headers INTERFACE)
add_library(lockstep::public_headers ALIAS lockstep_public_headers)
target_include_directories(lockstep_public_headers INTERFACE include)
target_link_libraries(lockstep_public_headers INTERFACE lockstep::half)

# These headers wrap Kokkos's own by #include_next, so link this target before Kokkos.
add_library(lockstep_backport INTERFACE)
add_library(lockstep::backport ALIAS lockstep_backport)
target_include_directories(lockstep_backport SYSTEM BEFORE INTERFACE backport/include)

if(MPI_CXX_FOUND)
  lockstep_whole_library(comm comm/*.cpp)
  target_include_directories(lockstep_comm PUBLIC .)
  target_link_libraries(lockstep_comm PUBLIC lockstep::strict_mpi)
endif()

if(LOCKSTEP_PRESET STREQUAL "tools")
  return()
endif()

# Optimised more than the rest of the driver, because it measures the machine's limits.
lockstep_whole_library(machine_probes driver/machine_probes.cpp)
target_include_directories(lockstep_machine_probes PUBLIC .)
target_link_libraries(lockstep_machine_probes PUBLIC lockstep::wire)
lockstep_use_kokkos(lockstep_machine_probes -O3)

lockstep_whole_library(driver
  driver/bytes.cpp driver/call.cpp driver/counters.cpp driver/instruction_counter.cpp
  driver/judge_channel.cpp driver/main.cpp driver/page_watch.cpp)
target_link_libraries(lockstep_driver PUBLIC lockstep::journal lockstep::machine_probes)
lockstep_use_kokkos(lockstep_driver -O1)
if(sanitizer_flags)
  target_compile_definitions(lockstep_driver PRIVATE LOCKSTEP_SANITIZED)
endif()
if("-fsanitize=thread" IN_LIST sanitizer_flags)
  target_sources(lockstep_driver PRIVATE driver/race_probes.cpp)
endif()

# A driver with no lab in it, for `lab machine`.
file(CONFIGURE OUTPUT no_lab.cpp CONTENT "")
add_executable(machine_driver "${CMAKE_CURRENT_BINARY_DIR}/no_lab.cpp")
target_link_libraries(machine_driver PRIVATE lockstep::driver)
lockstep_use_kokkos(machine_driver -O1)
