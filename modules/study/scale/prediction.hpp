// The cost model behind the prediction. docs/scaling.md gives its formula and what it leaves out.
#pragma once

#include "scale/study.hpp"

namespace lockstep::scale {

constexpr int most_nodes = 1024;

// `smaller` differs from `middle` only in its size, and `wider` only in its ranks.
TrafficLaw fit_traffic(Traffic const& smaller, Traffic const& middle, Traffic const& wider);

// For 1, 2, 4 and so on to `most_nodes` nodes, each like those of the widest weak measurement.
Prediction predict(Curves const& measured, int hosts, Link const& link, TrafficLaw const& traffic);

}  // namespace lockstep::scale
