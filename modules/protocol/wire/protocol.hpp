// The words and files of one call. The judge writes a request for each rank and sends the line
// "<mode> <entry>". In a timed call the driver says `ready`, waits for a line, runs the student's
// function and says `stopped`. Once every rank has written its reply, it says `done`.
#pragma once

#include <csignal>
#include <string>

namespace lockstep::wire {

// `watched` also records which memory the kernels touch, as proof that they do the work.
enum class Mode : char { plain = 'p', watched = 'w', timed = 't' };

constexpr char const* hello = "lockstep:hello ";  // Then the number of ranks.
constexpr char const* ready = "lockstep:ready\n";
constexpr char const* stopped = "lockstep:stopped\n";
constexpr char const* done = "lockstep:done\n";

// Asks a thread to put its stack in the journal. Other programs, such as mpirun, ignore it.
constexpr int where_signal = SIGURG;

// Names in a request or a reply that are not the lab's own.
constexpr char const* seconds_key = "lockstep:seconds";
constexpr char const* misalign_key = "lockstep:misalign";
constexpr char const* gpu_aware_key = "lockstep:gpu-aware";

inline std::string file_of(std::string const& folder, char const* role, int rank) {
  return folder + "/" + role + "." + std::to_string(rank);
}

}  // namespace lockstep::wire
