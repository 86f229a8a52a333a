// MPI may give a receive from MPI_ANY_SOURCE any message that matches. Strict MPI waits until no
// rank can go on, so that all the candidates have been sent, and then chooses by a fixed rule.
#pragma once

#include <mpi.h>

namespace lockstep::strict_mpi::any_source {

void open();

// The source for a blocking receive or probe to name. It is `source` itself unless that is
// MPI_ANY_SOURCE and a choice was made. A message from the chosen rank has then arrived.
int choose(int source, int tag, MPI_Comm comm);

}  // namespace lockstep::strict_mpi::any_source
