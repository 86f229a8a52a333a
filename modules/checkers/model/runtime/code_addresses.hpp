// Finds calls through a function pointer or a virtual table whose address the host took. A GPU has
// its own copy of each function and table, at another address.
//
// Copying such an address is harmless. So a thread remembers the last one that it loaded, and the
// finding is made only when it then enters that function.
#pragma once

#include <cstddef>

namespace lockstep::model {

// The running thread loads a pointer-sized value that the host wrote.
void note_host_value(void const* address);

// The running thread loads a pointer-sized constant, which may be an entry of a virtual table.
void note_constant(void const* address);

// The running thread has loaded an object's pointer to its virtual table. Clang reports this, and
// does not report the load of the entry that follows.
void note_virtual_table(void const* address);

// The running thread has entered the function that holds this instruction.
void check_callee(void const* instruction);

}  // namespace lockstep::model
