#pragma once

#include <Kokkos_Core.hpp>

#if KOKKOS_VERSION >= 40000
#include_next <Kokkos_Profiling_ScopedRegion.hpp>
#else
namespace Kokkos::Profiling {

class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(std::string const& name) { pushRegion(name); }
  ScopedRegion(ScopedRegion const&) = delete;
  ScopedRegion& operator=(ScopedRegion const&) = delete;
  ~ScopedRegion() { popRegion(); }
};

}  // namespace Kokkos::Profiling
#endif
