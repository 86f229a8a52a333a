// How a driver is started: its threads, its ranks, its surroundings and its limits.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace lockstep::session {

struct Launch {
  std::filesystem::path driver;
  std::filesystem::path folder;  // For requests and replies; the only place that it need write.
  std::string preset;
  int threads = 1;
  int ranks = 1;
  bool timed = false;
  double seconds_a_call = 5;
  std::filesystem::path mpi_launcher{};  // Empty for a lab without MPI.
  std::vector<std::string> prefix{};     // Goes just before the driver.
  std::vector<std::string> sandbox{};    // Goes before everything.
  bool pin_ranks = false;  // Timed ranks get cores of their own, as they always do on given hosts.
  bool grows_with_ranks = false;  // The limit on memory is then each rank's, and not the job's.
};

// With several hosts (session/hosts.hpp) the ranks are divided among them, and `folder` must lie
// in exchange_folder().
Command command_of(Launch const& launch);

// The same for a program that is no driver, and so takes other arguments than its folder.
Command command_of(Launch const& launch, std::vector<std::string> const& arguments);

Limits limits_of(Launch const& launch);

// The bytes that a timed case works on: well beyond the caches, yet quick to make and check.
std::size_t timed_bytes(std::string const& preset);

}  // namespace lockstep::session
