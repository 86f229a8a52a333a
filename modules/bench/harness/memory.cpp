// How much memory is free, and how much a run takes.
#include <malloc.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <limits>
#include <set>

#include "harness/instruments.hpp"
#include "harness/ranks.hpp"
#include "support/error.hpp"

namespace lockstep::bench {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

// The number that follows `key` in one of the kernel's tables.
double entry(std::string const& file, std::string const& key, double otherwise) {
  std::ifstream table(file);
  for (std::string word; table >> word;) {
    if (double value = 0; word == key && table >> value) return value;
  }
  return otherwise;
}

// A container or a batch job may be allowed far less than the machine has free.
[[maybe_unused]] double left_in_control_groups() {
  std::string group;
  for (std::ifstream groups("/proc/self/cgroup"); getline(groups, group);) {
    if (group.starts_with("0::")) break;
  }
  double left = unlimited;
  for (group += '/'; group.starts_with("0::/");) {
    group.erase(group.rfind('/'));
    auto const folder = "/sys/fs/cgroup" + group.substr(3);
    if (double most = 0; std::ifstream(folder + "/memory.max") >> most) {
      left = std::min(left, most - entry(folder + "/memory.stat", "anon", 0));
    }
  }
  return left;
}

double free_bytes() {
#ifdef KOKKOS_ENABLE_CUDA
  std::size_t free = 0;
  std::size_t total = 0;
  if (auto const error = cudaMemGetInfo(&free, &total); error != cudaSuccess) {
    throw Fault(cudaGetErrorString(error));
  }
  return static_cast<double>(free);
#else
  return std::min(1024 * entry("/proc/meminfo", "MemAvailable:", unlimited),
                  left_in_control_groups());
#endif
}

// Counting pages sees every allocator, a library's own included.
double extra_host_bytes(std::function<void()> const& run) {
  malloc_trim(0);                                 // Reusing freed pages would hide an allocation.
  std::ofstream("/proc/self/clear_refs") << "5";  // Forgets the peak so far.
  double const before = entry("/proc/self/status", "VmHWM:", 0);
  run();
  return 1024 * std::max(0.0, entry("/proc/self/status", "VmHWM:", 0) - before);
}

// Only what this run allocated. Freeing an earlier run's workspace earns it nothing.
std::set<void const*> on_device;
double device_bytes = 0;
double most_device_bytes = 0;

void count_allocation(Kokkos::Tools::SpaceHandle const space, char const* /*label*/,
                      void const* address, std::uint64_t const bytes) {
  if (std::string(space.name) == "Host") return;
  on_device.insert(address);
  device_bytes += static_cast<double>(bytes);
  most_device_bytes = std::max(most_device_bytes, device_bytes);
}

void count_release(Kokkos::Tools::SpaceHandle const /*space*/, char const* /*label*/,
                   void const* address, std::uint64_t const bytes) {
  if (on_device.erase(address) > 0) device_bytes -= static_cast<double>(bytes);
}

// The vendors' libraries are handed their workspaces, so it is Kokkos that allocates.
double extra_device_bytes(std::function<void()> const& run) {
  namespace tools = Kokkos::Tools::Experimental;
  on_device.clear();
  device_bytes = most_device_bytes = 0;
  tools::set_allocate_data_callback(count_allocation);
  tools::set_deallocate_data_callback(count_release);
  run();
  tools::set_allocate_data_callback(nullptr);
  tools::set_deallocate_data_callback(nullptr);
  return most_device_bytes;
}

}  // namespace

double extra_bytes_of(std::function<void()> const& run) {
  return ranks::sum(on_gpu ? extra_device_bytes(run) : extra_host_bytes(run));
}

Index beyond_the_caches() {
  if (on_gpu) {
    static auto const fits =
        std::bit_floor(static_cast<std::uint64_t>(-ranks::largest(-free_bytes()) / 64));
    return std::min(Index{1} << 28, static_cast<Index>(fits));
  }
  // The caches that a program can reach grow with its cores, and a virtual machine misreports them.
  auto const threads = static_cast<unsigned>(Kokkos::DefaultExecutionSpace().concurrency());
  return std::clamp(Index{std::bit_ceil(threads)} << 23, Index{1} << 25, Index{1} << 27);
}

void require_memory(double bytes) {
  double const needed = ranks::largest(on_gpu ? bytes : bytes * ranks::count_on_this_host());
  double const free = -ranks::largest(-free_bytes());
  if (needed <= free) return;
  auto const megabytes = [](double count) { return std::to_string(std::llround(count / 1e6)); };
  throw InputError("it needs " + megabytes(needed) + " MB of memory, and " + megabytes(free) +
                   " MB are free. Give a smaller --size.");
}

}  // namespace lockstep::bench
