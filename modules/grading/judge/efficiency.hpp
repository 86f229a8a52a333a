// Proof of parallel work, and the measurements behind Efficient marks. A `trial` draws fresh
// inputs, calls run() and checks the reply.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace lockstep::judge {

using Trial = std::function<void()>;

// Fails unless kernels, on more than one thread, did the trial's work. `bytes` is the least View
// memory that a right answer's kernels touch; on a CPU it must be at least 256 kB to be seen.
void expect_parallel(std::size_t bytes, Trial const& trial);

// Holds a count against the bound that lab.toml gives this case. `advice` is for a cause that
// the run's other counts show, and replaces that of lab.toml.
void measured(double value, std::string const& advice = {});

// These time the trial several times, in turn with a peer in a process of its own, and hold the
// ratio of the speeds against the bound. A call should take 2 ms or more.
void measure_bandwidth(std::size_t bytes_moved, Trial const& trial);  // Peer: the triad.
void measure_flops(double operations, Trial const& trial);            // Peer: float multiply-adds.
void measure_speedup(std::string const& baseline_entry, Trial const& trial);  // On the same input.

}  // namespace lockstep::judge
