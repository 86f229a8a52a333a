// Starting Kokkos, asking about it, and waiting for it.
#pragma once

#include <string>

namespace Kokkos {

struct InitializationSettings : InitArguments {
  InitializationSettings& set_num_threads(int count) {
    num_threads = count;
    return *this;
  }
  InitializationSettings& set_device_id(int id) {
    device_id = id;
    return *this;
  }
  InitializationSettings& set_disable_warnings(bool disable) {
    disable_warnings = disable;
    return *this;
  }
};

[[nodiscard]] inline int num_threads() noexcept { return DefaultHostExecutionSpace::concurrency(); }

inline void fence(std::string const& /*label*/) { fence(); }

}  // namespace Kokkos
