// Where an answer has just been compiled.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace lockstep::inspection {

struct Workspace {
  std::filesystem::path folder;       // Holds the files below, and the assembly in answer.s.
  std::vector<std::string> files;     // The answer, and then the lab's headers.
  std::vector<std::string> compiler;  // The compiler and its options, with no input or output.

  // Runs a command in the folder, with the compiler's limits and isolation.
  std::function<Outcome(std::vector<std::string> const&)> run;
};

}  // namespace lockstep::inspection
