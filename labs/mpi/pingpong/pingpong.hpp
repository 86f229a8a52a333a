// The contract of the pingpong lab.
#pragma once

#include "comm/typed_mpi.hpp"

namespace lab {

// A message of n bytes takes latency + n / bandwidth to cross a link one way.
struct Link {
  double latency = 0;    // In seconds.
  double bandwidth = 0;  // In bytes a second.
};

// Every rank of `comm` calls this with the same two different ranks. They bounce messages between
// them, timed with MPI_Wtime, and every rank returns their link to within 10%. The first message
// between two ranks is far slower than the rest, no two ranks' clocks agree, and a clock ticks
// only about once in the time of the shortest message.
Link measure_link(MPI_Comm comm, int first, int second);

}  // namespace lab
