// Carries out the socket and connect calls that the network filter stops.
#pragma once

#include <sys/types.h>

namespace lockstep::sandbox {

// Answers the seccomp notifications of `requests` for ever. The calling thread takes on `user` as
// its file-system user. A call is never passed on to the kernel, because another thread of the
// caller could change the address after it has been checked.
void serve_sockets(int requests, uid_t user);

}  // namespace lockstep::sandbox
