// PrairieLearn's results.json, for a question, which has one lab.
#pragma once

#include <string>

#include "autograde/lab_mark.hpp"

namespace lockstep::autograde {

// A mark that is in doubt is "not gradable": no points are won or lost, and no attempt is used.
std::string prairielearn_results(LabMark const& mark, classroom::Terms const& terms);

}  // namespace lockstep::autograde
