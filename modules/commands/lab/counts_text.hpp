// The model GPU's counts as a student reads them.
#pragma once

#include <string>
#include <vector>

#include "results/verdicts.hpp"

namespace lockstep::commands {

// One entry for each line, kind of access and View, in order of line. Each has the sums of its
// sites' counts, and the sample request of the most wasteful.
std::vector<SiteCounts> by_line(std::vector<SiteCounts> const& sites);

std::string kernel_text(KernelCounts const& kernel, std::vector<std::string> const& source);
std::string call_text(Counts const& counts);

}  // namespace lockstep::commands
