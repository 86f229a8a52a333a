// Which marks count under an assignment's terms. The rest are left out of score and maximum alike.
#pragma once

#include <string>
#include <vector>

#include "classroom/terms.hpp"
#include "course/lab.hpp"
#include "results/lab_result.hpp"

namespace lockstep::classroom {

bool counts(Mark const& mark, course::Lab const& lab, Terms const& terms);

int most_marks(course::Lab const& lab, Terms const& terms);

struct Tally {
  int earned = 0;
  std::vector<std::string> undecided{};  // Why marks that count were neither won nor lost.
};

Tally tally(LabResult const& result, course::Lab const& lab, Terms const& terms);

}  // namespace lockstep::classroom
