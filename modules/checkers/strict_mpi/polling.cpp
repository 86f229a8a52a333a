#include "strict_mpi/polling.hpp"

#include <algorithm>
#include <chrono>

namespace lockstep::strict_mpi {
namespace {

using Clock = std::chrono::steady_clock;

// A loop may give up, or work between its polls, so only one that passes both is taken for a wait.
// A rank that shares its core makes only some 15,000 polls a second.
constexpr std::int64_t least_polls = 10'000;
constexpr std::chrono::seconds least_time{3};

// Polls in vain, with no other MPI call between them.
struct Streak {
  std::int64_t first_call = 0;
  std::int64_t last_call = -1;
  Clock::time_point next_report{};
  std::vector<Handle> polled{};
};
Streak streak;

// Each probe describes its message afresh, so the handles of one loop differ.
bool is_known(Handle const& operation) {
  return std::ranges::any_of(streak.polled, [&](Handle const& known) {
    return known->role == operation->role && known->channel == operation->channel &&
           known->number == operation->number;
  });
}

}  // namespace

void note_poll_in_vain(std::vector<Handle> const& polled) {
  auto const call = Watch::calls_so_far();
  auto const now = Clock::now();
  if (call != streak.last_call + 1) streak = {.first_call = call, .next_report = now + least_time};
  streak.last_call = call;
  for (auto const& operation : polled) {
    if (!is_known(operation)) streak.polled.push_back(operation);
  }
  if (call - streak.first_call < least_polls || now < streak.next_report) return;
  streak.next_report = now + patience;
  // What has just finished may end the loop, which must have the chance to see it.
  if (!catch_up()) report_wait(streak.polled);
}

}  // namespace lockstep::strict_mpi
