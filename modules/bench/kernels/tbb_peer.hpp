// A peer that is one of the standard library's algorithms, with a parallel policy.
#pragma once

#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <execution>
#include <vector>

#include "harness/comparison.hpp"

#ifndef _PSTL_PAR_BACKEND_TBB
#error "The parallel policies would run on one thread. They need libstdc++ and oneTBB."
#endif

namespace lockstep::bench {

// call(policy) runs the algorithm, on as many threads as Kokkos has.
template <class Call>
std::vector<PeerSetting> parallel_policy_settings(Call call) {
  static tbb::global_control const threads(tbb::global_control::max_allowed_parallelism,
                                           Kokkos::DefaultExecutionSpace().concurrency());
  return {{"par", [=] { call(std::execution::par); }},
          {"par_unseq", [=] { call(std::execution::par_unseq); }}};
}

}  // namespace lockstep::bench
