#include "judge/scaling.hpp"

#include <algorithm>
#include <limits>

#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "support/error.hpp"

namespace lockstep::judge {
namespace {

using ScaleTrial = std::function<Workload(Workload)>;

constexpr int timed_rounds = 3;

struct Observed {
  Workload work;
  session::Timing timing;
  std::vector<Counts> counts;  // One a rank.
};

Observed observe(ScaleTrial const& trial, Workload asked, wire::Mode mode) {
  Observed seen;
  current_case().mode = mode;
  current_case().on_call = [&](Request const& /*request*/, session::CallResult const& result) {
    seen.timing = result.timing;
    for (auto const& journal : result.journals) {
      seen.counts.push_back(journal.counts);
    }
  };
  seen.work = trial(asked);
  current_case().on_call = nullptr;
  if (std::ssize(seen.counts) != ranks() || seen.work.size <= 0 || seen.work.steps <= 0) {
    throw Fault("A trial of measure_scaling must call run() once, and return its size and steps.");
  }
  keep_figure("size", seen.work.size);
  return seen;
}

void time_a_step(ScaleTrial const& trial, Workload asked) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < timed_rounds; ++round) {
    auto const seen = observe(trial, asked, wire::Mode::timed);
    if (seen.timing.seconds / seen.work.steps >= best) continue;
    best = seen.timing.seconds / seen.work.steps;
    keep_figure("seconds", best);
    keep_figure("disturbed", seen.timing.disturbed ? 1 : 0);
  }
}

// The difference between a longer call and a shorter one leaves out what is sent only to start.
void count_a_step(ScaleTrial const& trial, Workload asked) {
  auto shorter = observe(trial, asked, wire::Mode::plain);
  auto longer = observe(trial, {asked.size, 2 * asked.steps}, wire::Mode::plain);
  int const steps = longer.work.steps - shorter.work.steps;
  if (steps <= 0) throw Fault("A trial of measure_scaling must take the steps that are asked for.");
  auto const most = [&](char const* name) {
    double found = 0;
    for (int rank = 0; rank < ranks(); ++rank) {
      found = std::max(found, (longer.counts[rank][name] - shorter.counts[rank][name]) / steps);
    }
    return found;
  };
  keep_figure("messages", std::max(most("messages_sent"), most("messages_received")));
  keep_figure("bytes", std::max(most("bytes_sent"), most("bytes_received")));
  keep_figure("collectives", most("collectives"));
}

}  // namespace

void measure_scaling(ScaleTrial const& trial) {
  auto const& options = judge_state().options;
  Workload const asked{options.scale.value().size, options.scale.value().steps};
  options.timed ? time_a_step(trial, asked) : count_a_step(trial, asked);
}

Reply run_unwatched(Request const& request) {
  current_case().mode = wire::Mode::timed;
  return run(request);
}

void keep_figure(std::string const& name, double value) {
  current_case().verdict.counts[name] = value;
}

}  // namespace lockstep::judge
