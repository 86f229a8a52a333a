// The contract of the overlap lab.
#pragma once

#include <Kokkos_Core.hpp>
#include <functional>

#include "comm/typed_mpi.hpp"

namespace lab {

// One rank's rows of a plate, at least one, between two ghost rows. Rank 0 holds the top rows.
using Strip = Kokkos::View<double**, Kokkos::LayoutRight>;

// update(first, last) launches the kernel that computes the next values of rows first to last - 1,
// into a View of its own. It reads rows first - 1 to last of the strip, and does not fence.
using Update = std::function<void(int first, int last)>;

// Every rank of `comm` calls this. It fills the ghost rows of `u` from the neighbouring ranks, and
// has each of the rank's own rows updated exactly once. The plate does not wrap round: its top and
// bottom ghost rows hold fixed values, which must stay. MPI may not be able to reach device memory.
void step(MPI_Comm comm, Strip u, Update const& update);

}  // namespace lab
