// Compiling a program with `-include model/second_gpu.hpp` makes it run on the model's second GPU.
// This needs a build of its own, because warp::width is a compile-time constant.
#pragma once

#include "model/api/runtime.hpp"

#define LOCKSTEP_MODEL_SECOND_GPU

namespace lockstep::model {

inline bool const uses_second_gpu = (select_gpu(second_gpu), true);

}  // namespace lockstep::model
