add_library(lockstep_catch INTERFACE)
add_library(lockstep::catch ALIAS lockstep_catch)
target_include_directories(lockstep_catch INTERFACE ..)
target_link_libraries(lockstep_catch INTERFACE Catch2::Catch2WithMain fmt::fmt)

if(LOCKSTEP_PRESET STREQUAL "tools")
  lockstep_precompiled_header(catch_header <harness/catch.hpp> <fmt/core.h> <filesystem>
                              <nlohmann/json.hpp>)
  target_link_libraries(catch_header PRIVATE lockstep::catch lockstep::support)
else()
  lockstep_whole_library(kokkos_session kokkos_session.cpp)
  target_link_libraries(lockstep_kokkos_session PUBLIC lockstep::catch lockstep::journal)
  lockstep_use_kokkos(lockstep_kokkos_session -O1)
endif()
