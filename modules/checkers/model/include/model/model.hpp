// What drivers and the MPI wrappers tell the model GPU about memory that it does not see them use.
// It exists only where LOCKSTEP_MODEL is defined, and needs no Kokkos header.
#pragma once

#include <cstddef>

namespace lockstep::model {

// Whether MPI can reach device memory in the current call. The driver sets it.
inline constinit bool mpi_is_gpu_aware = false;

// Whether the address is in device memory, which host code cannot touch.
bool is_device(void const* address);

// Reading these bytes is a mistake until something writes them.
void mark_unwritten(void const* data, std::size_t bytes);

// A library, named as in "MPI_Send", reads or writes these bytes now, in any memory space. These
// report missing_fence, uninitialised, stale_copy, out_of_bounds and use_after_free.
void external_read(void const* data, std::size_t bytes, char const* who);
void external_write(void const* data, std::size_t bytes, char const* who);

// A library, named as in "MPI_Irecv", may write these bytes at any time until the next
// external_write of them. Any use meanwhile is an mpi_buffer finding.
void lend(void const* data, std::size_t bytes, char const* who);

// A library may or may not write these bytes, without telling the model: they are the buffer of a
// receive from MPI_PROC_NULL, or a window. Copying them to their mirror is then no stale_copy.
void may_be_written(void const* data, std::size_t bytes);

// How many kernels and copies have been launched and not yet waited for.
std::size_t unfinished_work();

}  // namespace lockstep::model
