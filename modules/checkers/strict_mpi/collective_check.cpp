#include "strict_mpi/collective_check.hpp"

#include <algorithm>
#include <array>

#include "strict_mpi/message_counts.hpp"

namespace lockstep::strict_mpi {
namespace {

// What one rank tells another of its call.
struct Terms {
  Origin origin;
  int root;
  int operation;
  std::size_t sends;
  std::size_t receives;
};

// Operations of the student's own making cannot be compared between ranks, and all count as one.
int number_of(MPI_Op op) {
  std::array const known{MPI_SUM,  MPI_PROD, MPI_MIN,  MPI_MAX,  MPI_MINLOC, MPI_MAXLOC,
                         MPI_LAND, MPI_LOR,  MPI_LXOR, MPI_BAND, MPI_BOR,    MPI_BXOR};
  return static_cast<int>(std::find(known.begin(), known.end(), op) - known.begin());
}

void compare(int first_rank, Terms const& first, int second_rank, Terms const& second) {
  Complaint complaint("mpi_mismatch");
  complaint << "Rank " << first_rank << " called " << first.origin << " where rank " << second_rank
            << " called " << second.origin;
  auto const sizes_differ = [&](int from, std::size_t sent, int to, std::size_t expected) {
    complaint << ". Rank " << from << " gives " << std::to_string(sent) << " bytes, and rank " << to
              << " expects " << std::to_string(expected) << ". The counts and types must agree.";
  };
  if (first.origin.call != second.origin.call) {
    complaint << ". Every rank must call the same collectives, in the same order.";
  } else if (first.root != second.root) {
    complaint << ". One gives the root as " << first.root << ", and the other as " << second.root
              << ". Every rank must name the same root.";
  } else if (first.operation != second.operation) {
    complaint << ", with another MPI_Op. Every rank must name the same operation.";
  } else if (first.sends != second.receives) {
    sizes_differ(first_rank, first.sends, second_rank, second.receives);
  } else if (second.sends != first.receives) {
    sizes_differ(second_rank, second.sends, first_rank, first.receives);
  } else {
    return;
  }
  complaint.report_and_stop();
}

Handle propose(Collective const& collective) {
  struct Exchange {
    std::vector<Terms> mine;
    std::vector<Terms> theirs;
  };
  auto const terms = std::make_shared<Exchange>();
  for (int peer = 0; peer < collective.size; ++peer) {
    terms->mine.push_back({Watch::origin(), collective.root, collective.operation,
                           collective.sends[peer], collective.receives[peer]});
  }
  terms->theirs.resize(collective.size);

  auto const communicator = communicator_of(collective.comm);
  auto agreement =
      std::make_shared<Operation>(Operation{Role::collective,
                                            communicator,
                                            {communicator->id},
                                            message_counts::enter_collective(communicator->id)});
  agreement->on_finish = [terms, communicator] {
    for (int peer = 0; peer < communicator->size(); ++peer) {
      auto const me = world_rank();
      auto const other = communicator->peers[peer];
      me <= other ? compare(me, terms->mine[peer], other, terms->theirs[peer])
                  : compare(other, terms->theirs[peer], me, terms->mine[peer]);
    }
  };
  PMPI_Ialltoall(terms->mine.data(), sizeof(Terms), MPI_BYTE, terms->theirs.data(), sizeof(Terms),
                 MPI_BYTE, collective.comm, &agreement->request);
  track(agreement);
  return agreement;
}

Handle follow(Operation const& agreement, Collective const& collective) {
  claim(collective.buffers);
  return std::make_shared<Operation>(Operation{.role = Role::collective,
                                               .communicator = agreement.communicator,
                                               .channel = agreement.channel,
                                               .number = agreement.number,
                                               .buffers = collective.buffers});
}

}  // namespace

std::size_t Blocks::bytes(int block) const {
  return bytes_of(counts != nullptr ? counts[block] : count,
                  types != nullptr ? types[block] : type);
}

Buffer Blocks::at(int block, Access access) const {
  auto const block_type = types != nullptr ? types[block] : type;
  MPI_Aint unused = 0;
  MPI_Aint unit = 1;
  if (types == nullptr && bytes(block) > 0) PMPI_Type_get_extent(type, &unused, &unit);
  auto const offset = wide_offsets != nullptr ? wide_offsets[block]
                      : offsets != nullptr    ? offsets[block] * unit
                                              : (repeats ? 0 : block * unit * count);
  return {static_cast<char const*>(data) + offset, counts != nullptr ? counts[block] : count,
          block_type, access};
}

Collective::Collective(MPI_Comm comm)
    : comm(comm),
      rank(communicator_of(comm)->rank),
      size(communicator_of(comm)->size()),
      sends(size),
      receives(size) {}

void Collective::send(int to, std::size_t bytes) {
  sends[to] += bytes;
  if (to != rank) message_counts::move_out(bytes);
}

void Collective::receive(int from, std::size_t bytes) {
  receives[from] += bytes;
  if (from != rank) message_counts::move_in(bytes);
}

void Collective::reduce(MPI_Op op, std::size_t bytes, std::size_t bytes_out, std::size_t bytes_in) {
  operation = number_of(op);
  sends.assign(size, bytes);
  receives.assign(size, bytes);
  if (size == 1) return;
  message_counts::move_out(bytes_out);
  message_counts::move_in(bytes_in);
}

int run_collective(Collective const& collective, PostCollective const& post) {
  auto const agreement = propose(collective);
  finish({agreement});
  auto const operation = follow(*agreement, collective);
  auto const result = post(&operation->request);
  track(operation);
  finish({operation});
  return result;
}

int start_collective(Collective const& collective, PostCollective const& post,
                     MPI_Request* request) {
  auto const agreement = propose(collective);
  agreement->orphan = true;
  auto const operation = follow(*agreement, collective);
  operation->agreement = agreement;
  lend_buffers(*operation);
  auto const result = post(&operation->request);
  track(operation);
  *request = operation->request;
  return result;
}

int make_communicator(MPI_Comm parent, MPI_Comm* made, std::function<int()> const& make) {
  auto const agreement = propose(Collective(parent));
  finish({agreement});
  auto const result = make();
  distinguish(*made, agreement->channel.communicator + agreement->number);
  return result;
}

}  // namespace lockstep::strict_mpi
