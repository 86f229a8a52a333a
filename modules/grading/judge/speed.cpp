#include "judge/speed.hpp"

#include <algorithm>

namespace lockstep::judge {
namespace {

constexpr std::size_t times_to_pass = 3;
constexpr std::size_t times_to_fail = 4;
constexpr int most_rounds = 9;
constexpr int most_rounds_on_a_busy_machine = 3;

std::vector<double> undisturbed(std::vector<session::Timing> const& timings) {
  std::vector<double> seconds;
  for (auto const& timing : timings) {
    if (!timing.disturbed) seconds.push_back(timing.seconds);
  }
  std::sort(seconds.begin(), seconds.end());
  return seconds;
}

}  // namespace

SpeedVerdict decide_speed(std::vector<session::Timing> const& answer,
                          std::vector<session::Timing> const& peer, double at_least) {
  auto const ours = undisturbed(answer);
  auto const theirs = undisturbed(peer);
  auto const times = std::min(ours.size(), theirs.size());
  if (times < times_to_pass) return {};
  auto const ratio = theirs[0] / ours[0];
  if (theirs[0] / ours[1] >= at_least) return {Status::pass, ratio};
  if (theirs[1] / ours[0] < at_least && times >= times_to_fail) return {Status::fail, ratio};
  return {Status::not_run, ratio};
}

SpeedTrial run_rounds(std::function<Round()> const& run_round, double at_least) {
  std::vector<session::Timing> answer;
  std::vector<session::Timing> peer;
  SpeedTrial trial;
  while (trial.rounds < most_rounds && trial.verdict.status == Status::not_run) {
    auto const round = run_round();
    answer.push_back(round.answer);
    peer.push_back(round.peer);
    trial.verdict = decide_speed(answer, peer, at_least);
    if (++trial.rounds == most_rounds_on_a_busy_machine && undisturbed(peer).empty()) break;
  }
  trial.best_seconds = std::ranges::min(answer, {}, &session::Timing::seconds).seconds;
  return trial;
}

}  // namespace lockstep::judge
