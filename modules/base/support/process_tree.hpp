// What /proc says about a process and its descendants.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace lockstep {

struct ProcessInfo {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t session = 0;
  bool dead = false;
  double cpu_seconds = 0;
  std::size_t resident_bytes = 0;
};

// The living processes that descend from `root` or share its session, `root` included. The session
// keeps hold of MPI ranks, which leave their launcher's process group, and of orphans.
std::vector<ProcessInfo> process_tree(pid_t root);

std::vector<pid_t> threads_of(pid_t process);

// Kills that tree, and returns once all of it has gone.
void kill_tree(pid_t root);

// Makes this process the parent of its descendants' orphans, so that kill_descendants() also finds
// one that has started a session of its own.
void adopt_orphans();
void kill_descendants();

// The longest that any one thread of these processes has queued for a core so far, or the total.
struct Queueing {
  double longest_seconds = 0;
  double total_seconds = 0;
};
Queueing queueing(std::vector<ProcessInfo> const& processes);

}  // namespace lockstep
