// Which accesses of other threads a thread may rely on, through memory fences and atomics.
//
// A fence followed by an atomic write releases every access that happened before the writer's
// fence. An atomic read of that value, followed by a fence, acquires them. Such a set of accesses
// is a node in a graph that lasts for one launch.
#pragma once

#include <cstdint>

#include "model/runtime/memory.hpp"

namespace lockstep::model {

using HappensBefore = std::uint32_t;  // 0 is the empty set.

// Adds: all that the threads from `first` to before `end` did before that time.
HappensBefore add_accesses(HappensBefore earlier, std::uint32_t first, std::uint32_t end,
                           Time before);
HappensBefore join(HappensBefore a, HappensBefore b);
bool covers(HappensBefore earlier, Stamp const& access);
void reset_happens_before();

}  // namespace lockstep::model
