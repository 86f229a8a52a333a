// Independent jobs on a few threads.
#pragma once

#include <cstddef>
#include <functional>

namespace lockstep {

// Calls job(0) to job(count - 1). After an exception no more are started, and it is rethrown.
void for_each_job(std::size_t count, int threads, std::function<void(std::size_t)> const& job);

// CMAKE_BUILD_PARALLEL_LEVEL if it is set, or else the usable cores, up to 16.
int default_jobs();

}  // namespace lockstep
