// What a library function does before it starts work.
#pragma once

#include <Kokkos_Core.hpp>

namespace Kokkos::Impl {

// The model GPU counts these, so that a lab can ask for the student's own sort or scan.
KOKKOS_INLINE_FUNCTION void note_library_call([[maybe_unused]] char const* name) {
#ifdef LOCKSTEP_MODEL
  model::count_library_call(name);
#endif
}

template <class Space, class Argument>
constexpr bool can_access() {
  if constexpr (requires {
                  typename Argument::memory_space;
                  typename Argument::value_type;
                }) {
    return SpaceAccessibility<Space, typename Argument::memory_space>::accessible;
  } else {
    return true;
  }
}

// The grader takes a message that starts "On a GPU" as the answer's fault, not the model's.
template <class Space, class... Arguments>
void require_access() {
  static_assert(
      (can_access<Space, Arguments>() && ...),
      "On a GPU the execution space of an algorithm must be able to reach its Views. Pass "
      "DefaultExecutionSpace with device Views, and DefaultHostExecutionSpace with host Views.");
}

}  // namespace Kokkos::Impl
