// Decides whether noisy times show that a ratio of speeds reaches its bound.
#pragma once

#include <functional>
#include <vector>

#include "results/verdicts.hpp"
#include "session/session.hpp"

namespace lockstep::judge {

struct SpeedVerdict {
  Status status = Status::not_run;
  double ratio = 0;  // The peer's best time over the answer's.
};

// Noise only ever adds time, so each side is judged by its best undisturbed times. The verdict
// must be the same whether the best or the second best is taken, or else there is none. Taking a
// mark away asks for one more undisturbed time than giving it.
SpeedVerdict decide_speed(std::vector<session::Timing> const& answer,
                          std::vector<session::Timing> const& peer, double at_least);

struct Round {
  session::Timing answer;
  session::Timing peer;
};

struct SpeedTrial {
  SpeedVerdict verdict;
  int rounds = 0;
  double best_seconds = 0;  // The answer's.
};

// Runs rounds until there is a verdict, or until it is clear that there will be none.
SpeedTrial run_rounds(std::function<Round()> const& run_round, double at_least);

}  // namespace lockstep::judge
