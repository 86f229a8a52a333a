// The datatypes of this rank's messages. Rank 0 compares the two ends once all ranks have returned,
// so nothing is added to the messages themselves.
#pragma once

#include <cstdint>

#include "strict_mpi/communicator.hpp"
#include "strict_mpi/rank_report.hpp"

namespace lockstep::strict_mpi::message_types {

void open();

// MPI matches the sends of a channel with its receives in the order in which each were started.
std::int64_t next_in_order();
void record(Role role, Communicator const& communicator, std::int64_t order,
            TypedMessages const& message);

void add_to(Report& report);

}  // namespace lockstep::strict_mpi::message_types
