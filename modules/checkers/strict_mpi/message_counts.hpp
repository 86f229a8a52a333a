// This rank's account of the messages and collectives of one call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "strict_mpi/rank_report.hpp"

namespace lockstep::strict_mpi::message_counts {

void open(int rank);

// These two return the operation's place in its tally.
std::int64_t send(Channel const& channel, std::size_t bytes, Origin const& origin);
std::int64_t enter_collective(std::uint64_t communicator);

// MPI may finish a receive long before the student's code takes delivery of it.
void arrive(Channel const& channel);
void deliver(Channel const& channel, std::size_t bytes);

// Data that a collective or a one-sided call moves between this rank and another.
void move_out(std::size_t bytes);
void move_in(std::size_t bytes);

Report report(bool returned);
void write_counts();

}  // namespace lockstep::strict_mpi::message_counts
