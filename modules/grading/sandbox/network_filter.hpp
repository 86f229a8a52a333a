// Takes the network away where there are no namespaces, with a seccomp filter.
#pragma once

#include <sys/types.h>

namespace lockstep::sandbox {

// From now on the calling thread and its children can connect only to TCP ports on which `user`
// listens at the loopback device, which is what MPI's launcher needs on one machine. A thread of
// this process makes those connections for them. Before Linux 5.9 they can make none at all.
// Needs root. False if the kernel refuses.
bool restrict_network(uid_t user);

}  // namespace lockstep::sandbox
