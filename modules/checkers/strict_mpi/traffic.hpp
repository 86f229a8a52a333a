// The messages of this rank so far. In a timed call nothing is checked, and every count is zero.
#pragma once

#include <cstddef>

namespace lockstep::strict_mpi {

struct Traffic {
  std::size_t messages = 0;
  std::size_t bytes = 0;

  void operator+=(Traffic const& more) {
    messages += more.messages;
    bytes += more.bytes;
  }
};

// The point-to-point messages so far between this rank and another of MPI_COMM_WORLD, both ways.
Traffic traffic_with(int rank);

// The requests that this rank has started, and not yet completed with a wait or a test.
struct InFlight {
  int sends = 0;
  int receives = 0;
  int collectives = 0;
  int waits = 0;              // How many times it has called something that blocks.
  std::size_t bytes_out = 0;  // The size of the buffers that they are sending to other ranks.
};
InFlight in_flight();

}  // namespace lockstep::strict_mpi
