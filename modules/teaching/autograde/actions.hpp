// The report of a run on GitHub Actions.
#pragma once

#include <string>
#include <vector>

#include "autograde/lab_mark.hpp"

namespace lockstep::autograde {

std::string markdown_summary(std::vector<LabMark> const& marks);

// What `lab grade --json` prints, with a list "grades" of the marks that count.
std::string results_json(std::vector<LabMark> const& marks);

// A suite for each lab, and a case for each mark.
std::string junit_xml(std::vector<LabMark> const& marks, classroom::Terms const& terms);

}  // namespace lockstep::autograde
