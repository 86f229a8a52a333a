// A loop around MPI_Test or MPI_Iprobe is a wait that the student has written. Once it has gone on
// long enough, it is reported to rank 0 like any other.
#pragma once

#include <vector>

#include "comm/monitor.hpp"

namespace lockstep::comm {

// The current call asked about these operations, and brought its caller nothing new.
void note_poll_in_vain(std::vector<Handle> const& polled);

}  // namespace lockstep::comm
