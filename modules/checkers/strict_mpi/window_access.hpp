// The bytes of a window that one-sided calls use within one epoch.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "strict_mpi/call_site.hpp"

namespace lockstep::strict_mpi {

struct WindowAccess {
  enum Kind { get, put, accumulate, atomic_get };

  Kind kind = get;
  int origin = 0;  // The rank that makes the call, in the window's communicator.
  int target = 0;
  std::int64_t first = 0;
  std::int64_t last = 0;  // One past the end.
  CallSite site{};

  bool writes() const { return kind == put || kind == accumulate; }
  bool is_atomic() const { return kind == accumulate || kind == atomic_get; }
};

// Two accesses to the same bytes conflict if one writes, unless both are atomic.
std::optional<Finding> find_conflict(std::vector<WindowAccess> accesses);

}  // namespace lockstep::strict_mpi
