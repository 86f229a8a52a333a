// Counts the instructions that a function executes, by making the processor stop after each one.
// Unlike a time, the count is the same on every run and on a busy machine.
#pragma once

#include <functional>
#include <span>

#include "driver/driver.hpp"

namespace lockstep::driver {

// Like call.run(function). If the request's `counted` is not 0, it also leaves the counts that
// judge/instructions.hpp reads, or the reason why it cannot. It follows the calling thread alone.
// Given `shared`, which is host memory, an atomic instruction counts only if it changes that.
void run_counted(Call& call, std::function<void()> const& function,
                 std::span<std::byte const> shared = {});

}  // namespace lockstep::driver
