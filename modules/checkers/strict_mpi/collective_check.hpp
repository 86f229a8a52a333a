// Before a collective moves any data, its ranks check that they all mean the same call.
#pragma once

#include <mpi.h>

#include <functional>
#include <vector>

#include "strict_mpi/monitor.hpp"

namespace lockstep::strict_mpi {

// An argument that holds a block for each rank, or for each neighbour.
struct Blocks {
  void const* data;
  int count;
  MPI_Datatype type;
  int const* counts = nullptr;
  int const* offsets = nullptr;  // In elements, or in bytes if there are `types`.
  MPI_Datatype const* types = nullptr;
  MPI_Aint const* wide_offsets = nullptr;  // In bytes.
  bool repeats = false;                    // Every block is the same memory.

  std::size_t bytes(int block) const;
  Buffer at(int block, Access access) const;
};

// One rank's part in a collective.
struct Collective {
  explicit Collective(MPI_Comm comm);

  // The block travels, and the rank at the other end must agree on its size.
  void send(int to, std::size_t bytes);
  void receive(int from, std::size_t bytes);

  // Every rank gives the same `op` and size. MPI may combine values on the way, so the least that
  // the rank sends and receives is counted.
  void reduce(MPI_Op op, std::size_t bytes, std::size_t bytes_out, std::size_t bytes_in);

  MPI_Comm comm;
  int rank;
  int size;
  int root = 0;
  int operation = 0;
  std::vector<std::size_t> sends;
  std::vector<std::size_t> receives;
  std::vector<Buffer> buffers;
};

// These three return once MPI's own call would. `post` starts the nonblocking form of the call.
using PostCollective = std::function<int(MPI_Request*)>;
int run_collective(Collective const& collective, PostCollective const& post);
int start_collective(Collective const& collective, PostCollective const& post,
                     MPI_Request* request);
int make_communicator(MPI_Comm parent, MPI_Comm* made, std::function<int()> const& make);

}  // namespace lockstep::strict_mpi
