// Proof, on a CPU backend, that kernels do the work. Kokkos Tools say when a kernel runs but not
// what it does, so the pages of the data are closed and each first touch is noted: by the host
// between kernels, by one thread of a kernel, or by several.
#pragma once

#include <cstddef>

namespace lockstep::driver::page_watch {

// Host code may rightly touch a mirror or a std::vector, but not the View that it was handed.
enum class Owner { kernels, anyone };

void add(void const* data, std::size_t bytes, Owner owner);
void remove(void const* data);
void forget_all();

// end() writes the counts kernel_bytes, busiest_bytes and host_bytes, where pages can be watched.
void begin();
void end();

enum class Activity { host, kernel, copy };
void enter(Activity activity);
void leave();

// Called by the SIGSEGV handler. True if the fault was ours, and the access can be tried again.
bool absorb_fault(void const* address);

}  // namespace lockstep::driver::page_watch
