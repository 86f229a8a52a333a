// Gradescope's results.json.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "autograde/lab_mark.hpp"

namespace lockstep::autograde {

// Takes the late penalties from the settled marks, and gives the result. There is none if any mark
// is in doubt: Gradescope has no blank mark, and would record a total that is too low.
// `metadata` is the text of submission_metadata.json, or empty. Throws Fault.
std::optional<std::string> gradescope_results(std::vector<LabMark>& marks,
                                              std::string const& metadata,
                                              course_file::CourseFile const& assignment,
                                              classroom::Terms const& terms);

}  // namespace lockstep::autograde
