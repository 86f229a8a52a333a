// What the compiler knows about the buffers of the current call. comm/typed_mpi.hpp passes it on.
#pragma once

#include <mpi.h>

#include <cstddef>

#include "strict_mpi/signature.hpp"

namespace lockstep::strict_mpi {

struct Variable {
  void const* address;
  BasicType type;     // Of 0 bytes unless the pointer's type is a number.
  std::size_t bytes;  // From the address to the end of the variable, at most.
};

// About the next MPI call of this thread.
void declare_variable(Variable const& variable);
void forget_variables();

// Reports a datatype or a count that does not fit the variable at `address`.
void check_variable(void const* address, MPI_Aint offset, int count, MPI_Datatype type);

}  // namespace lockstep::strict_mpi
