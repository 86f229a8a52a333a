// Questions about one answer, from what the model GPU measured when it ran that answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assessment/edits.hpp"
#include "assessment/paper.hpp"
#include "results/verdicts.hpp"

namespace lockstep::assessment {

struct Question {
  std::string ask;
  std::vector<Step> steps;  // Two marks in all.
};

// `main_case` names the case whose counts are asked about: the one that `lab explain` runs.
struct Measurements {
  Verdicts verdicts;
  std::string main_case;
};

// What one warp's access costs, for each line and View.
std::vector<Question> cost_questions(Measurements const& run);

// How an access's cost grows, from two cases of different sizes.
std::vector<Question> size_questions(Measurements const& run);

// What each kernel, and the whole call, moves.
std::vector<Question> traffic_questions(Measurements const& run);

// Why the answer fails, if it does.
std::vector<Question> failure_questions(Measurements const& run);

// None if the two runs do not show what the edit does.
std::optional<Question> edit_question(Measurements const& run, Edit const& edit,
                                      Verdicts const& edited);

}  // namespace lockstep::assessment
