// Reads what a driver's instruments wrote. journal/format.hpp gives the format.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "results/verdicts.hpp"

namespace lockstep::session {

struct Stack {
  std::string why;  // A signal's number, "where", or "strict" inside a call of strict MPI.
  int line = 0;
  bool in_mpi = false;
  int rank = -1;  // Given only if there are several.
};

struct Journal {
  std::vector<Finding> findings;
  std::string unsupported;
  bool abandoned = false;
  Counts counts;
  std::vector<KernelCounts> kernels;
  std::vector<Stack> stacks;
};

// Gives the student's line for each of some places, or 0.
using FindLines = std::function<std::vector<int>(std::vector<std::string> const& places)>;

// Any bytes are accepted: a crash can cut a journal short, and the student's code can write to it.
// Finding lines is slow, so the sites of kernels are kept only if `with_sites`.
Journal parse_journal(std::string_view bytes, std::string const& file_name,
                      FindLines const& find_lines, bool with_sites);

}  // namespace lockstep::session
