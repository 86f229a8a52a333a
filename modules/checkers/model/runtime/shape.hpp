// How a policy becomes a grid of teams.
#pragma once

#include "model/runtime/threads.hpp"

namespace lockstep::model {

// Fills in the launch's sizes. Stops if a GPU would refuse them.
void plan_grid(Launch& launch);

}  // namespace lockstep::model
