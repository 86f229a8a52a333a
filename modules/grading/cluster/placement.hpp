// Where the ranks of a timed run really land, for lab doctor.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::cluster {

struct Placement {
  int rank = 0;
  std::string host;
  int local_rank = 0;
  std::string cores;  // As the kernel lists them: "0-3,8".
  std::string gpus;   // Those that the batch system shows it: "0,1". Empty: it says nothing.

  std::string text() const;
};

// Starts two ranks on each of session::hosts(), or one if there is only one core, and asks each.
// Throws Fault.
std::vector<Placement> survey_ranks(std::filesystem::path const& mpi_launcher);

// Empty if they are on that many hosts, with no two on the same cores.
std::string problem_with(std::vector<Placement> const& ranks, std::size_t hosts);

}  // namespace lockstep::cluster
