#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <vector>

#include "support/process.hpp"

namespace lockstep {

void for_each_job(std::size_t count, int threads, std::function<void(std::size_t)> const& job) {
  std::atomic<std::size_t> next{0};
  auto const work = [&] {
    try {
      for (auto index = next++; index < count; index = next++) {
        job(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(std::max(threads, 1), count));
  std::generate(workers.begin(), workers.end(),
                [&] { return std::async(std::launch::async, work); });
  for (auto& worker : workers) {
    worker.get();
  }
}

int default_jobs() {
  char const* const asked = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
  auto const jobs = asked != nullptr ? std::strtol(asked, nullptr, 10) : 0;
  return jobs > 0 ? static_cast<int>(jobs) : std::min(usable_cores(), 16);
}

}  // namespace lockstep
