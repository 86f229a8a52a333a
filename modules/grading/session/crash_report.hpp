// Explains a driver that ended, or was stopped, in the middle of a call.
#pragma once

#include <string>
#include <vector>

#include "session/journal_reader.hpp"
#include "support/process.hpp"

namespace lockstep::session {

struct FailedCall {
  Outcome outcome;
  Limits limits;
  std::vector<Stack> stacks;  // Of every rank.
  bool asleep = false;        // At the time limit, nothing was using a core.
};

Finding explain(FailedCall const& failure);

// The first lines of what a program printed, safe to show.
std::string excerpt(std::string const& output);

}  // namespace lockstep::session
