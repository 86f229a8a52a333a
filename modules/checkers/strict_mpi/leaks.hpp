// Counts the MPI objects that one call of the answer makes and does not free. A program may keep
// such an object for its next call, so this is no finding.
#pragma once

#include <mpi.h>

namespace lockstep::strict_mpi::leaks {

void open();
void made(MPI_Comm comm);
void made_window(MPI_Win window);
void freed_window(MPI_Win window);
void write_counts();

}  // namespace lockstep::strict_mpi::leaks
