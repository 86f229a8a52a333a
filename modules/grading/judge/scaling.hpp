// The case TEST(scale, ...), which `lab scale` runs and `lab check` does not.
#pragma once

#include <functional>
#include <string>

#include "judge/request.hpp"

namespace lockstep::judge {

struct Workload {
  double size = 0;  // Of the whole problem, in the unit that lab.toml gives under [scale].
  int steps = 0;
};

// `trial` calls run() once, on a problem as near as it can make to the one asked for, and returns
// what that was. It is either timed, or has the messages of one step counted by strict MPI.
void measure_scaling(std::function<Workload(Workload asked)> const& trial);

// For a lab whose answer does its own measuring: calls it with no instrument in the way.
Reply run_unwatched(Request const& request);

// Hands a figure to `lab scale`.
void keep_figure(std::string const& name, double value);

}  // namespace lockstep::judge
