// The checks that every access goes through.
#pragma once

#include <cstddef>

#include "model/runtime/memory.hpp"

namespace lockstep::model {

// By the running thread, to anything but its own stack and the kernel's captures.
void kernel_access(void const* address, std::size_t size, Act act, void const* instruction);

// By host code.
void host_access(void const* address, std::size_t size, Act act);

// Whoever uses memory from outside a kernel: the host, a copy or a library.
struct Outsider {
  Queue queue;      // Anything but host_queue is the work in progress.
  char const* who;  // As at the start of a message.
};

// Checks bounds and fences, and records the access. Returns the allocation if it is sound.
Allocation* outside_access(Outsider const& by, void const* address, std::size_t size, Act act);

// Checks that what is read was written, and is not out of date.
void check_value(Outsider const& by, Allocation& allocation, void const* address, std::size_t size);

// Reports a use of memory that is lent to a library.
void check_not_lent(void const* address, std::size_t size);
extern bool memory_is_lent;
void forget_loans();

// Before the running thread's atomic: lets other threads have their turn.
void give_way(void const* address);

// After it.
void note_atomic_outcome(void const* address, bool changed);

}  // namespace lockstep::model
