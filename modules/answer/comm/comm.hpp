// What a lab's driver may ask of strict MPI while the student's function runs.
#pragma once

#include "strict_mpi/traffic.hpp"

namespace lockstep::comm {

using strict_mpi::in_flight;
using strict_mpi::InFlight;
using strict_mpi::Traffic;
using strict_mpi::traffic_with;

// From now on MPI_Wtime returns what this does.
void replace_clock(double (*seconds)());

}  // namespace lockstep::comm
