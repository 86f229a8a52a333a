// Takes GoogleTest's cases through every setting, and gathers their verdicts.
#pragma once

#include <string>
#include <vector>

#include "course/lab.hpp"
#include "results/verdicts.hpp"

namespace lockstep::judge {

// The cases of check.cpp, none of them run yet. Throws InputError unless they and lab.toml name
// the same groups and targets.
std::vector<CaseVerdict> list_cases(course::Lab const& lab);

// Runs them with the options and the lab of judge_state().
Verdicts run_cases();

}  // namespace lockstep::judge
