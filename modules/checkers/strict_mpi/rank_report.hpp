// What a rank tells rank 0 when it has waited for a while, or has returned. Ranks are numbered as
// in MPI_COMM_WORLD.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "strict_mpi/origin.hpp"

namespace lockstep::strict_mpi {

constexpr int any = -1;  // A receive's wildcard, for the sender or the tag.

// MPI keeps the messages of one channel in order.
struct Channel {
  std::uint64_t communicator = 0;
  int from = 0;
  int to = 0;
  int tag = 0;

  auto operator<=>(Channel const&) const = default;  // NOLINT(modernize-use-nullptr)
};

// How many messages a channel has carried, or how many collectives a communicator has.
struct Tally {
  Channel channel;
  std::int64_t count = 0;
  Origin latest{};
};

enum class Role { send, receive, collective };

// An operation that MPI has not finished. A collective has one for each rank `to` that takes part.
struct Pending {
  Role role = Role::send;
  Channel channel;
  std::int64_t number = 0;  // A send's or a collective's place in its tally, from 1.
  bool awaited = true;
  Origin origin{};
};

struct Report {
  int rank = 0;
  bool returned = false;
  Origin waiting_in{};
  std::vector<Tally> sent{};
  std::vector<Tally> received{};
  std::vector<Tally> collectives{};
  std::vector<Pending> pending{};
  std::vector<Channel> history{};  // Once it has returned: its messages with others, in order.
};

std::string encode(Report const& report);
Report decode(std::string_view bytes);

}  // namespace lockstep::strict_mpi
