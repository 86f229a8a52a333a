# The code that the lectures show. .ci/stages/slides builds and runs it.
if(TARGET lockstep::kokkos AND MPI_CXX_FOUND)
  add_executable(slides_code EXCLUDE_FROM_ALL main.cpp)
  lockstep_use_public_headers(slides_code mpi)
  lockstep_use_kokkos(slides_code -O1)
endif()
