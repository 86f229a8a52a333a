// Runs a kernel's program, with the threads, ranks and environment that are fair to both sides.
#pragma once

#include <cstdint>
#include <filesystem>

#include "performance/benchmarks.hpp"
#include "runner/summary.hpp"

namespace lockstep::bench {

struct Program {
  performance::Benchmark kernel;
  std::string preset;
  std::filesystem::path path{};
  std::filesystem::path mpi_launcher{};  // Empty for a kernel without MPI.
  int ranks = 0;                         // With MPI, 0 is one a core, or one for a GPU.
  bool timed = true;
};

using Sizes = std::vector<std::int64_t>;

// In seconds. It grows on a CPU, where the largest gemm takes two cores a quarter of an hour.
double time_limit(std::string const& preset, std::int64_t size);

// What it printed for each of its comparisons, with the size in "asked". The sizes ascend. If it
// ends early, this gives those that it finished, or throws Fault if it could not finish the first.
std::vector<Json> comparisons_of(Program const& program, Sizes const& sizes);

}  // namespace lockstep::bench
