// Usage: run_ranks PROGRAM. Runs the lectures' code as a check runs an answer: 3 ranks of 2
// threads.
#include <fmt/core.h>

#include "presets/presets.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace lockstep {
namespace {

int run_ranks(std::vector<std::string> const& words) {
  if (words.size() != 1) throw InputError("Usage: run_ranks PROGRAM");
  TemporaryFolder const folder;
  auto const outcome = run(session::command_of({.driver = fs::absolute(words[0]),
                                                .folder = folder.path(),
                                                .preset = presets::host,
                                                .threads = 2,
                                                .ranks = 3,
                                                .mpi_launcher = "mpiexec"}),
                           {.seconds = 120});
  fmt::print("{}", outcome.out);
  if (!outcome.succeeded()) throw Fault(words[0] + " failed, or ran out of time.\n" + outcome.err);
  return exit_passed;
}

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) { return lockstep::run_program(argc, argv, lockstep::run_ranks); }
