// The contract of the scatter lab.
#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

#include "comm/typed_mpi.hpp"

namespace lab {

// Every rank of `comm` calls this. Rank 0 alone holds the values, of which there may be any number;
// on the other ranks the vector is empty. Each rank sums a share, and all return the total.
double distributed_sum(MPI_Comm comm, std::vector<double> const& values);

}  // namespace lab
