# `lab zoo` builds this version through CMake, and compiles the others itself.
if(TARGET lockstep::kokkos)
  add_executable(zoo_kokkos EXCLUDE_FROM_ALL kokkos.cpp)
  lockstep_use_kokkos(zoo_kokkos -O3)
endif()
