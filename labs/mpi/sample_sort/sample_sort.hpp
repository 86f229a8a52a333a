// The contract of the sample_sort lab.
#pragma once

#include <Kokkos_Core.hpp>

#include "comm/typed_mpi.hpp"

namespace lab {

// Every rank of `comm` calls this with some finite keys, or none. Each returns a View of any
// length, such that the Views in the order of the ranks hold all the keys in ascending order. MPI
// may not be able to reach device memory.
Kokkos::View<double*> sample_sort(MPI_Comm comm, Kokkos::View<double const*> keys);

}  // namespace lab
