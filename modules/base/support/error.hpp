// The ways a command ends early. Each maps to one exit status.
#pragma once

#include <stdexcept>

namespace lockstep {

enum ExitStatus : int { exit_passed = 0, exit_fell_short = 1, exit_bad_input = 2, exit_fault = 3 };

// The user can mend this. The message names the cause and the next step.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The grader or the machine is at fault. It never becomes a student's zero.
struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Ctrl-C or SIGTERM. Not a std::exception, so that no handler mistakes it for a verdict.
struct Interrupted {};

}  // namespace lockstep
