// Counts this rank's messages and collectives during one call of the answer.
#pragma once

#include <cstddef>
#include <cstdint>

#include "strict_mpi/rank_report.hpp"
#include "strict_mpi/traffic.hpp"

namespace lockstep::strict_mpi::message_counts {

void open(int rank);

// These two return the operation's place in its channel.
std::int64_t send(Channel const& channel, std::size_t bytes, CallSite const& site);
std::int64_t enter_collective(std::uint64_t communicator, bool counted);

// MPI may finish a receive long before the student's code completes it.
void arrive(Channel const& channel);
void deliver(Channel const& channel, std::size_t bytes);

// Data that a collective or a one-sided call moves between this rank and another.
void move_out(std::size_t bytes);
void move_in(std::size_t bytes);
void move(Traffic const& out, Traffic const& in);

Report report(bool returned);
void write_counts();

}  // namespace lockstep::strict_mpi::message_counts
