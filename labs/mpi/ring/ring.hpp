// The contract of the ring lab.
#pragma once

#include <Kokkos_Core.hpp>

#include "comm/typed_mpi.hpp"

namespace lab {

// Every rank of `comm` calls this. Its `send` goes to the `receive` of the next rank, and the last
// rank's goes to rank 0. All the Views have the same length, which may be 0. MPI may not be able to
// reach device memory.
void ring_shift(MPI_Comm comm, Kokkos::View<double const*> send, Kokkos::View<double*> receive);

}  // namespace lab
