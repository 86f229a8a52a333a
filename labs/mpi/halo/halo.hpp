// The contract of the halo lab.
#pragma once

#include <Kokkos_Core.hpp>

#include "comm/typed_mpi.hpp"

namespace lab {

// One rank's block of a plate, at least 1 by 1, inside a frame of ghost cells one cell wide.
using Block = Kokkos::View<double**>;

// Every rank of `grid` calls these. It is a Cartesian communicator that wraps round on both its
// axes, and its axes 0 and 1 are the first and second index of a block. Blocks differ in size, but
// neighbours agree on the edge that they share. MPI may not be able to reach device memory.

// Fills every ghost cell, corners too, with the value of the cell of the plate that lies there.
void exchange_halo(MPI_Comm grid, Block u);

// Lets heat spread for `steps` steps. Afterwards the ghost cells may hold anything.
void heat(MPI_Comm grid, Block u, int steps);

}  // namespace lab
