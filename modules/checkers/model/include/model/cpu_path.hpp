// Compiling a program with `-include model/cpu_path.hpp` makes it take its path for a CPU, which
// the model then checks for races. Kokkos's types stay the GPU's, so that the same driver can be
// linked.
#pragma once

#include "model/api/runtime.hpp"

#define LOCKSTEP_MODEL_CPU_PATH
#define KOKKOS_ENABLE_OPENMP

namespace lockstep::model {

inline bool const uses_cpu = (select_gpu(cpu), true);

}  // namespace lockstep::model
