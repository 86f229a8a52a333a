// A loop around MPI_Test or MPI_Iprobe is a wait that the student has written. Once it has returned
// on long enough, it is reported to rank 0 like any other.
#pragma once

#include <vector>

#include "strict_mpi/monitor.hpp"

namespace lockstep::strict_mpi {

// The current call asked about these operations, and brought its caller nothing new.
void note_failed_poll(std::vector<Handle> const& polled);

}  // namespace lockstep::strict_mpi
