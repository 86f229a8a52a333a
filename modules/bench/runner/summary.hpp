// From a comparison's raw times to its ratio, spread and verdict.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace lockstep::bench {

using Json = nlohmann::ordered_json;

// Takes a line that a kernel's program printed, and gives a row of `lab bench --json`.
Json summarise(Json comparison);

// The same at one size of a sweep: half the floor holds from 2^20 elements up, and none below.
Json summarise_in_sweep(Json comparison, std::int64_t size);

// Adds to `comparison`, which starts as null, the rounds of two programs that each ran one side.
void pair_rounds(Json& comparison, Json const& ours, Json const& peer);

}  // namespace lockstep::bench
