// The contract of the allreduce lab.
#pragma once

#include <span>

#include "comm/typed_mpi.hpp"

namespace lab {

// Every rank of `comm` calls these with the same number of values, which may be 0. Each value is
// replaced by its sum over the ranks, and every rank ends with the very same bits. Both are right
// for any length and any number of ranks, and move data only with sends and receives.

// For short arrays: as few rounds of messages as possible.
void allreduce_short(MPI_Comm comm, std::span<double> values);

// For long arrays: as few bytes from each rank as possible.
void allreduce_long(MPI_Comm comm, std::span<double> values);

}  // namespace lab
