// For a case whose subject cannot start on this machine.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "harness/catch.hpp"

namespace lockstep::tests {

// Call this and return from the case. Under LOCKSTEP_NO_SKIP, which CI sets, the case fails.
// Elsewhere CTest reports the program as skipped, unless another of its cases fails.
inline void skip(std::string const& reason) {
  char const* const no_skip = std::getenv("LOCKSTEP_NO_SKIP");
  if (no_skip != nullptr && *no_skip != '\0') FAIL("This case must run here: " << reason);
  WARN("Skipped: " << reason);
  on_exit(
      [](int status, void* /*unused*/) {
        std::fflush(nullptr);
        if (status == 0) _exit(77);
      },
      nullptr);
}

}  // namespace lockstep::tests
