// A project is worked through one milestone at a time, and help is given for the one in hand.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "results/lab_result.hpp"

namespace lockstep::grader {

// The place in `lab.right` of the first milestone that was failed. None in a lab without them.
std::optional<std::size_t> first_unmet_milestone(course::Lab const& lab, LabResult const& result);

// The findings that stand between the student and that milestone, or else all of them.
std::vector<Finding> findings_to_show(course::Lab const& lab, LabResult const& result);

// Such as "milestone 2 of 5, collision".
std::string milestone_name(course::Lab const& lab, std::size_t place);

}  // namespace lockstep::grader
