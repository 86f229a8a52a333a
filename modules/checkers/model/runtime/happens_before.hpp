// Which accesses of other threads a thread may rely on, through memory fences and atomics.
//
// A fence followed by an atomic write publishes all that the writer knows. An atomic read of that
// value, followed by a fence, learns it. Knowledge is a node in a graph that lasts for one launch.
#pragma once

#include <cstdint>

#include "model/runtime/memory.hpp"

namespace lockstep::model {

using Knowledge = std::uint32_t;  // 0 knows nothing.

// Adds: all that the threads from `first` to before `end` did before that time.
Knowledge learn(Knowledge known, std::uint32_t first, std::uint32_t end, Time before);
Knowledge join(Knowledge a, Knowledge b);
bool covers(Knowledge known, Stamp const& access);
void forget_knowledge();

}  // namespace lockstep::model
