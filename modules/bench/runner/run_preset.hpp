// Builds and runs the chosen kernels on one preset.
#pragma once

#include <functional>

#include "performance/benchmarks.hpp"
#include "runner/summary.hpp"

namespace lockstep::bench {

struct Options {
  std::int64_t size = 0;  // 0 for each kernel's usual one. In a sweep, the largest.
  int ranks = 0;
  bool sweep = false;
  bool check = false;  // Small inputs, and no timing.
  bool mine = false;   // The answer in labs/, in place of ours.
};

// Passes on each row of `lab bench --json` once it is known. One kernel's fault stops no other.
void run_preset(course::Course const& course, std::string const& preset,
                std::vector<performance::Benchmark> const& kernels, Options const& options,
                std::function<void(Json const&)> const& on_row);

}  // namespace lockstep::bench
