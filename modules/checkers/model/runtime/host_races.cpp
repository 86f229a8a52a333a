#include "model/runtime/host_races.hpp"

#include "model/runtime/findings.hpp"
#include "model/runtime/heap.hpp"
#include "model/runtime/threads.hpp"

namespace lockstep::model {

void check_host_store(void const* address, std::size_t size, SiteId site) {
  // The Launch is on the host's stack, and the variables of its callers lie above it.
  bool const on_host_stack = std::less<void const*>()(active, address);
  if (!on_host_stack && !is_in_reachable_heap(address, size)) return;
  Stamp const earlier = std::exchange(active->host_stores[address], {now, running->id, site});
  if (earlier.time >= active->begin && earlier.thread != running->id &&
      !covers(running->acquired, earlier)) {
    report_host_race(site, earlier);
  }
}

}  // namespace lockstep::model
