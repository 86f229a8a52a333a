#include "strict_mpi/any_source.hpp"

#include <algorithm>
#include <chrono>

#include "strict_mpi/monitor.hpp"
#include "strict_mpi/wait_reports.hpp"

namespace lockstep::strict_mpi::any_source {
namespace {

// Each choice takes a round of reports, so a long run of receives is left to MPI.
constexpr int most_choices = 8;

// A rank that polls, or that waits in an unchecked call, sends no report, so no choice comes.
constexpr std::chrono::seconds longest_wait{1};

int choices_in_this_call = 0;
std::int64_t choices = 0;
bool gave_up = false;

bool has_arrived(int source, int tag, MPI_Comm comm) {
  int found = 0;
  PMPI_Iprobe(source, tag, comm, &found, MPI_STATUS_IGNORE);
  return found != 0;
}

}  // namespace

void open() { choices_in_this_call = 0; }

int choose(int source, int tag, MPI_Comm comm) {
  if (source != MPI_ANY_SOURCE || gave_up) return source;
  auto const communicator = communicator_of(comm);
  auto const& peers = communicator->peers;
  if (peers.size() < 3 || ++choices_in_this_call > most_choices) return source;
  auto const receive = std::make_shared<Operation>(
      Operation{Role::receive, communicator, communicator->channel_from(source, tag), ++choices});
  receive->awaits_choice = true;

  auto deadline = std::chrono::steady_clock::now() + longest_wait;
  auto const is_decided = [&] {
    if (auto const sender = wait_reports::chosen_sender(receive->number)) {
      auto const chosen = static_cast<int>(std::ranges::find(peers, *sender) - peers.begin());
      if (has_arrived(chosen, tag, comm)) source = chosen;
    }
    auto const now = std::chrono::steady_clock::now();
    if (!has_arrived(MPI_ANY_SOURCE, tag, comm)) deadline = now + longest_wait;
    gave_up = source == MPI_ANY_SOURCE && now > deadline;
    return gave_up || source != MPI_ANY_SOURCE;
  };
  wait_until(is_decided, {receive});
  return source;
}

}  // namespace lockstep::strict_mpi::any_source
