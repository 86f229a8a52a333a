// Finds Views in static variables, which are destroyed after Kokkos::finalize.
#pragma once

#include "model/runtime/memory.hpp"

namespace lockstep::model {

// The handle now shares this allocation, or none.
void note_owner(Handle const* handle, Allocation const* owner);

// These bracket a call of the student's code. Only Views that are set within one are reported.
void begin_static_views();
void end_static_views(bool has_finalize_hooks);

}  // namespace lockstep::model
