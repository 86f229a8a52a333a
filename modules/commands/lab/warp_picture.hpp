// One warp's request, drawn in text.
#pragma once

#include <string>

#include "results/verdicts.hpp"

namespace lockstep::commands {

// The sectors that it touches, its passes through the banks, or for a branch its active lanes.
std::string warp_picture(SiteCounts const& site);

}  // namespace lockstep::commands
