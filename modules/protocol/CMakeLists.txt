# Every format that crosses a process boundary.

lockstep_library(wire wire/*.cpp)
target_compile_options(lockstep_wire PRIVATE -O2)

lockstep_whole_library(journal journal/*.cpp)
target_include_directories(lockstep_journal PUBLIC .)
target_link_libraries(lockstep_journal PRIVATE ${CMAKE_DL_LIBS})

lockstep_library(results results/*.cpp)
target_link_libraries(lockstep_results PUBLIC lockstep::support)
lockstep_use_common_headers(lockstep_results)
lockstep_use_unity_build(lockstep_results)

# Half precision, which judges, the model GPU and answers exchange.
add_library(lockstep_half INTERFACE)
add_library(lockstep::half ALIAS lockstep_half)
target_include_directories(lockstep_half INTERFACE include)
