// The measured rows on their machine's roofline.
#pragma once

#include "runner/summary.hpp"

namespace lockstep::bench {

// An SVG file with one roofline a preset. Empty if no row was timed.
std::string plot(Json const& rows);

}  // namespace lockstep::bench
