// What a comparison is measured with. Under MPI, every rank calls each of these together.
#pragma once

#include <functional>

#include "harness/comparison.hpp"

namespace lockstep::bench {

// The slowest rank's time, between fences. Throws Fault if the device reports an error.
double seconds_of(std::function<void()> const& run);

// The most memory that `run` holds at once, beyond what was held before it, over all ranks.
double extra_bytes_of(std::function<void()> const& run);

double memory_roof();                   // Bytes a second.
double arithmetic_roof(Index workers);  // Single-precision FLOP a second.

}  // namespace lockstep::bench
