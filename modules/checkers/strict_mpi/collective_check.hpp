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

  Buffer at(int block, Access access) const;
};

// What travels between two ranks in one direction.
struct Payload {
  std::size_t bytes = 0;
  Signature signature{};

  void add(Buffer const& block);
};

// One rank's part in a collective.
struct Collective {
  explicit Collective(MPI_Comm comm);

  // The rank at the other end must agree on the block's size and datatype.
  void send(int to, Buffer const& block);
  void receive(int from, Buffer const& block);

  // Every rank gives the same `op`, size and datatype. MPI may combine values on the way, so the
  // least that the rank sends and receives is counted.
  void reduce(MPI_Op op, Buffer const& values, std::size_t bytes_out, std::size_t bytes_in);

  MPI_Comm comm;
  int rank;
  int size;
  int root = 0;
  int operation = 0;
  bool reduces = false;
  std::vector<Payload> sends;
  std::vector<Payload> receives;
  std::vector<Buffer> buffers;
};

// These three return once MPI's own call would. `post` starts the nonblocking form of the
// call, and `call` makes the blocking one.
using PostCollective = std::function<int(MPI_Request*)>;
int run_collective(Collective const& collective, PostCollective const& post,
                   std::function<int()> const& call);
int start_collective(Collective const& collective, PostCollective const& post,
                     MPI_Request* request);
int make_communicator(MPI_Comm parent, MPI_Comm* made, std::function<int()> const& make);

// Returns once every rank has made the same call, with a number that is the same on all of them. It
// is not counted as a collective, because the transfers that a window's calls complete are counted.
std::uint64_t check_window_call(MPI_Comm comm);

}  // namespace lockstep::strict_mpi
