// A judge's command line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "results/verdicts.hpp"

namespace lockstep::judge {

struct Options {
  std::filesystem::path lab;
  std::filesystem::path driver;
  std::filesystem::path peer;  // A driver with no student's code in it. Empty: `driver` serves.
  std::filesystem::path source;
  std::filesystem::path work;
  std::filesystem::path peer_work;
  std::filesystem::path verdicts;
  std::filesystem::path pictures;
  std::filesystem::path keep_request;  // Where to copy the last call's request, for a debugger.
  std::filesystem::path mpi_launcher;
  std::vector<std::string> prefix;
  std::vector<std::string> sandbox;
  std::vector<std::string> peer_sandbox;
  std::string preset;
  std::string kokkos;
  std::string only_case;
  std::uint64_t seed = 17;
  bool timed = false;  // Runs the timed cases, which are otherwise left out, and no others.
  std::optional<ScaleRun> scale;  // Runs the scale case, and no other.
  bool keep_kernels = false;
  bool list_cases = false;
  bool skip_if_starter = false;
};

Options parse_options(int argc, char** argv);

}  // namespace lockstep::judge
