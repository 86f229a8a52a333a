// A row of results in words.
#pragma once

#include "runner/summary.hpp"

namespace lockstep::bench {

// A paragraph.
std::string describe(Json const& row);

// One line a row, under one heading.
std::string brief_heading();
std::string brief(Json const& row);

// Such as "21.4 GB/s", "63%" or nothing, and "0.990 to 0.992".
std::string rate_text(Json const& row);
std::string share_text(Json const& row);
std::string quartiles_text(Json const& row);

}  // namespace lockstep::bench
