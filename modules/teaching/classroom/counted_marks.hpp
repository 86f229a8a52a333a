// Which marks count under an assignment's terms. The rest are left out of score and maximum alike.
#pragma once

#include <string>
#include <vector>

#include "classroom/terms.hpp"
#include "course/lab.hpp"
#include "results/lab_result.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::classroom {

bool counts(Mark const& mark, course::Lab const& lab, Terms const& terms);

int most_marks(course::Lab const& lab, Terms const& terms);

struct Tally {
  int earned = 0;
  std::vector<std::string> undecided{};  // Why a person must decide.
};

Tally tally(LabResult const& result, course::Lab const& lab, Terms const& terms);

// The result's own reasons, and those of the files that came with the answer. With none, the mark
// stands.
std::vector<std::string> doubts(submissions::Choice const& choice, LabResult const& result,
                                course::Lab const& lab, Terms const& terms);

bool failed_to_compile(LabResult const& result);

}  // namespace lockstep::classroom
