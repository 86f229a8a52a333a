// Builds and runs the chosen kernels on one preset.
#pragma once

#include <functional>

#include "performance/kernel_file.hpp"
#include "runner/summary.hpp"

namespace lockstep::bench {

struct Rules {
  std::int64_t size = 0;  // 0 for each kernel's usual one. In a sweep, the largest.
  int ranks = 0;
  bool sweep = false;
  bool check = false;  // Small inputs, and no timing.
  bool mine = false;   // The answer in labs/, in place of ours.
};

// Hands over each row of `lab bench --json` as it is settled. One kernel's fault stops no other.
void hold_contest(course::Course const& course, std::string const& preset,
                  std::vector<KernelFile> const& kernels, Rules const& rules,
                  std::function<void(Json const&)> const& on_row);

}  // namespace lockstep::bench
