// Kokkos's macros, on the model GPU.
#pragma once

#include <cstdint>

#include "model/api/runtime.hpp"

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

// modules/grading/inspection looks for calls of these two in an answer's assembly.
namespace lockstep::model {
LOCKSTEP_UNSEEN inline std::uint64_t lambda_in(char const* /*function*/) noexcept {
  return device_mark();
}
LOCKSTEP_UNSEEN inline bool in_host_only_code() noexcept { return !on_device(); }
}  // namespace lockstep::model

// It knows a device function by this alignment. Unlike most attributes, that shows in the assembly,
// applies to templates and lambdas too, and changes nothing that the function does.
#define KOKKOS_FUNCTION __attribute__((aligned(128)))
#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_DEFAULTED_FUNCTION
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_RESTRICT __restrict__

// The extra capture lets a launch tell these from a plain lambda, which a GPU cannot run.
#define LOCKSTEP_DEVICE_LAMBDA(...) \
  [ __VA_ARGS__,                    \
    lockstep_mark = ::lockstep::model::lambda_in(__PRETTY_FUNCTION__) ] [[gnu::aligned(128)]]
#define KOKKOS_LAMBDA LOCKSTEP_DEVICE_LAMBDA(=)
#define KOKKOS_CLASS_LAMBDA LOCKSTEP_DEVICE_LAMBDA(=, *this)

#define LOCKSTEP_UNWRAP(...) __VA_ARGS__
#define KOKKOS_IF_ON_DEVICE(code)       \
  if (::lockstep::model::on_device()) { \
    LOCKSTEP_UNWRAP code                \
  }
#define KOKKOS_IF_ON_HOST(code)                 \
  if (::lockstep::model::in_host_only_code()) { \
    LOCKSTEP_UNWRAP code                        \
  }
#define KOKKOS_ASSERT(...) \
  { (__VA_ARGS__) ? void() : ::Kokkos::abort("KOKKOS_ASSERT(" #__VA_ARGS__ ") failed"); }
