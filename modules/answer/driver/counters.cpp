// Counts launches, copies and allocations through the Kokkos Tools callbacks. The model GPU keeps
// these counts itself.
#include <Kokkos_Core.hpp>

#ifndef LOCKSTEP_MODEL

#include <cstdint>
#include <mutex>
#include <string_view>

#include "driver/page_watch.hpp"
#include "journal/journal.hpp"

namespace lockstep::driver {
namespace {

namespace tools = Kokkos::Tools::Experimental;
using Space = Kokkos_Profiling_SpaceHandle;

journal::Counts counts;
std::mutex one_at_a_time;  // An answer may call Kokkos from threads of its own.

bool is_host(Space const& space) { return std::string_view(space.name) == "Host"; }

void begin_kernel(char const* pattern, std::string_view label) {
  std::lock_guard const lock(one_at_a_time);
  // Kokkos initialises, fills and copies Views with kernels of its own.
  bool const housekeeping = label.starts_with("Kokkos::View") || label.starts_with("Kokkos::Impl");
  page_watch::enter(housekeeping ? page_watch::Activity::copy : page_watch::Activity::kernel);
  if (housekeeping) return;
  ++counts["launches"];
  ++counts[pattern];
}

void end_activity() {
  std::lock_guard const lock(one_at_a_time);
  page_watch::leave();
}

void begin_for(char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  begin_kernel("launches.for", label);
}
void begin_reduce(char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  begin_kernel("launches.reduce", label);
}
void begin_scan(char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
  begin_kernel("launches.scan", label);
}
void end_kernel(std::uint64_t /*id*/) { end_activity(); }

void begin_copy(Space /*to*/, char const* /*label*/, void const* /*data*/, Space /*from*/,
                char const* from_label, void const* /*data*/, std::uint64_t bytes) {
  std::lock_guard const lock(one_at_a_time);
  page_watch::enter(page_watch::Activity::copy);
  if (std::string_view(from_label) == "Scalar") return;  // A fill, which moves nothing.
  ++counts["copies"];
  counts["bytes_copied"] += static_cast<double>(bytes);
}

void allocated(Space space, char const* label, void const* data, std::uint64_t bytes) {
  std::lock_guard const lock(one_at_a_time);
  if (std::string_view(label).starts_with("Kokkos::")) return;
  ++counts["allocations"];
  counts["bytes_allocated"] += static_cast<double>(bytes);
  if (is_host(space)) page_watch::add(data, bytes, page_watch::Owner::anyone);
}

void freed(Space /*space*/, char const* /*label*/, void const* data, std::uint64_t /*bytes*/) {
  std::lock_guard const lock(one_at_a_time);
  page_watch::remove(data);
}

void listen(bool on) {
  tools::set_begin_parallel_for_callback(on ? begin_for : nullptr);
  tools::set_begin_parallel_reduce_callback(on ? begin_reduce : nullptr);
  tools::set_begin_parallel_scan_callback(on ? begin_scan : nullptr);
  tools::set_end_parallel_for_callback(on ? end_kernel : nullptr);
  tools::set_end_parallel_reduce_callback(on ? end_kernel : nullptr);
  tools::set_end_parallel_scan_callback(on ? end_kernel : nullptr);
  tools::set_begin_deep_copy_callback(on ? begin_copy : nullptr);
  tools::set_end_deep_copy_callback(on ? end_activity : nullptr);
  tools::set_allocate_data_callback(on ? allocated : nullptr);
  tools::set_deallocate_data_callback(on ? freed : nullptr);
}

// Callbacks add fences, which would slow a timed call.
void begin_call() {
  if (journal::timing()) return;
  for (auto const* name : {"launches", "launches.for", "launches.reduce", "launches.scan", "copies",
                           "bytes_copied", "allocations", "bytes_allocated"}) {
    counts[name] = 0;
  }
  listen(true);
}

void end_call() {
  if (journal::timing()) return;
  listen(false);
  for (auto const& [name, value] : counts) {
    journal::count(name, value);
  }
}

[[maybe_unused]] bool const attached = (journal::attach({begin_call, end_call}), true);

}  // namespace
}  // namespace lockstep::driver

#endif
