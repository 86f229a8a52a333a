// For labs whose drivers call run_counted. Those about one core's lanes also reply with `lanes`.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "judge/request.hpp"

namespace lockstep::judge {

// A request whose instructions are counted when it runs within instructions_for_each.
Request countable(std::string entry, std::string about);

// `trial(size)` makes one checked call, and returns how many units of work it held. The result is
// the instructions that each further unit costs between the two sizes, so set-up is free. A count
// stops at 150,000, which the larger size must leave room for. Not run on fewer than 8 lanes.
double instructions_for_each(std::size_t small, std::size_t large,
                             std::function<double(std::size_t size)> const& trial);

// The same for atomic instructions alone, which shows what the CPU's path of an answer does.
double atomics_for_each(std::size_t small, std::size_t large,
                        std::function<double(std::size_t size)> const& trial);

// Gives the driver one thread from here on. It is for the efficient cases, which come last.
void move_to_one_thread();

int lanes(Reply const& reply);
void note_lanes(Reply const& reply);

// With one lane, mistakes of tails, alignment and conflicts cannot show, so the case is not run.
// A GPU preset always has one, and leaves those mistakes to the host presets.
void require_several_lanes(Reply const& reply);

// The marks' bounds are set for AVX2 and wider.
void require_wide_lanes(int lanes);

}  // namespace lockstep::judge
