// Macros, start and finish, and the timer.
#pragma once

#include <cstddef>
#include <cstdio>
#include <ostream>
#include <string>
#include <utility>

#include "model/api/spaces.hpp"

#define KOKKOS_VERSION 50202
#define KOKKOS_VERSION_MAJOR 5
#define KOKKOS_VERSION_MINOR 2
#define KOKKOS_VERSION_PATCH 2
#define KOKKOS_VERSION_GREATER_EQUAL(major, minor, patch) \
  (KOKKOS_VERSION >= (major)*10000 + (minor)*100 + (patch))
#define KOKKOS_VERSION_LESS(major, minor, patch) \
  (!KOKKOS_VERSION_GREATER_EQUAL(major, minor, patch))
#define KOKKOS_ENABLE_SERIAL
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE

// The extra capture lets a launch tell these from a plain lambda, which a GPU cannot run.
#define KOKKOS_LAMBDA [ =, lockstep_mark = ::lockstep::model::device_mark() ]
#define KOKKOS_CLASS_LAMBDA [ =, *this, lockstep_mark = ::lockstep::model::device_mark() ]
#define KOKKOS_FUNCTION
#define KOKKOS_INLINE_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION inline
#define KOKKOS_DEFAULTED_FUNCTION
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_RESTRICT __restrict__

#define LOCKSTEP_UNWRAP(...) __VA_ARGS__
#define KOKKOS_IF_ON_DEVICE(code)       \
  if (::lockstep::model::on_device()) { \
    LOCKSTEP_UNWRAP code                \
  }
#define KOKKOS_IF_ON_HOST(code)          \
  if (!::lockstep::model::on_device()) { \
    LOCKSTEP_UNWRAP code                 \
  }
#define KOKKOS_ASSERT(...) \
  { (__VA_ARGS__) ? void() : ::Kokkos::abort("KOKKOS_ASSERT(" #__VA_ARGS__ ") failed"); }

namespace Kokkos {

[[noreturn]] inline void abort(char const* message) { Impl::model::fail("crash", message); }

template <class... Arguments>
LOCKSTEP_UNSEEN void printf(char const* format, Arguments... arguments) {
  if constexpr (sizeof...(Arguments) == 0) {
    std::fputs(format, stdout);
  } else {
    std::printf(format, arguments...);
  }
}

struct InitializationSettings {
  InitializationSettings& set_num_threads(int) { return *this; }
  InitializationSettings& set_device_id(int) { return *this; }
  InitializationSettings& set_map_device_id_by(std::string const&) { return *this; }
  InitializationSettings& set_disable_warnings(bool) { return *this; }
};

inline void initialize(InitializationSettings const& = {}) { Impl::model::initialize(); }
inline void initialize(int&, char**) { Impl::model::initialize(); }
using Impl::model::finalize;
using Impl::model::is_finalized;
using Impl::model::is_initialized;
using Impl::model::push_finalize_hook;
inline int num_threads() { return 1; }
inline int num_devices() { return 1; }
inline int device_id() { return 0; }
inline void print_configuration(std::ostream& out, bool verbose = false) {
  DefaultExecutionSpace().print_configuration(out, verbose);
}

class ScopeGuard {
 public:
  template <class... Arguments>
  explicit ScopeGuard(Arguments&&... arguments) {
    initialize(arguments...);
  }
  ScopeGuard(ScopeGuard const&) = delete;
  ScopeGuard& operator=(ScopeGuard const&) = delete;
  ~ScopeGuard() { finalize(); }
};

class Timer {
 public:
  void reset() { stopwatch_ = Impl::model::start_stopwatch(); }
  double seconds() const { return Impl::model::read_stopwatch(stopwatch_); }

 private:
  Impl::model::Stopwatch stopwatch_ = Impl::model::start_stopwatch();
};

namespace Profiling {
inline void pushRegion(std::string const&) {}
inline void popRegion() {}
inline void markEvent(std::string const&) {}
struct ScopedRegion {
  explicit ScopedRegion(std::string const&) {}
};
}  // namespace Profiling

}  // namespace Kokkos
