#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos::Profiling {

struct ProfilingSection {
  explicit ProfilingSection(std::string const& /*name*/) {}
  void start() {}
  void stop() {}
};

}  // namespace Kokkos::Profiling
