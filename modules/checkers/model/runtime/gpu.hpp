// The GPU that this process models.
#pragma once

#include <cstddef>

#include "model/api/runtime.hpp"

namespace lockstep::model {

inline constexpr int widest_warp = 64;
inline constexpr int range_block = 128;  // The iterations in one block of a RangePolicy.

extern Gpu current_gpu;

// How many teams of this size can run at the same time.
std::size_t most_resident_teams(std::size_t threads, std::size_t scratch_bytes);

}  // namespace lockstep::model
