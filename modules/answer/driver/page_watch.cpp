#include "driver/page_watch.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

#include "driver/driver.hpp"
#include "driver/world.hpp"
#include "journal/journal.hpp"

namespace lockstep::driver::page_watch {
namespace {

// A GPU's memory has no pages of ours, and a sanitizer's runtime minds having them closed.
#ifdef LOCKSTEP_SANITIZED
constexpr bool possible = false;
#else
constexpr bool possible =
    guard_arguments &&
    std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
#endif

// Enough evidence for any lab. It keeps an answer with thousands of launches within its time.
constexpr std::size_t most_faults = 50'000;

// A kernel's first thread waits at this page for a second thread, which a busy machine may be slow
// to start. Without the wait a dynamic schedule could look serial by luck.
constexpr std::size_t page_to_wait_at = 8;
constexpr int most_milliseconds_a_wait = 400;
constexpr int most_milliseconds_a_call = 1600;

struct Region {
  void const* data;
  std::uintptr_t first_page;
  std::uintptr_t end;
  Owner owner;
};

std::uintptr_t const page_bytes = sysconf(_SC_PAGESIZE);
std::vector<Region> regions;
std::vector<Activity> activities;  // Innermost last. Empty when nothing is being watched.

std::atomic<std::size_t> pages_now{0};
std::atomic<pid_t> first_thread{0};
std::atomic<bool> several_threads{false};
std::atomic<int> milliseconds_waited{0};
std::size_t kernel_pages = 0;
std::size_t lone_pages = 0;
std::size_t host_pages = 0;

void protect(Region const& region, bool closed) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pages are found by arithmetic on addresses.
  mprotect(reinterpret_cast<void*>(region.first_page), region.end - region.first_page,
           closed ? PROT_NONE : PROT_READ | PROT_WRITE);
}

void start(Activity activity) {
  bool const wanted = kernel_pages + host_pages < most_faults;
  for (auto const& region : regions) {
    // MPI hands buffers to the operating system, which fails on a closed page instead of faulting.
    bool const barred_to_host = region.owner == Owner::kernels && !world.uses_mpi;
    protect(region, wanted && (activity == Activity::kernel ||
                               (activity == Activity::host && barred_to_host)));
  }
  first_thread = 0;
  several_threads = false;
}

void finish(Activity activity) {
  auto const pages = pages_now.exchange(0);
  if (activity == Activity::host) host_pages += pages;
  if (activity != Activity::kernel) return;
  kernel_pages += pages;
  if (!several_threads) lone_pages += pages;
}

void note_thread(std::size_t page_number) {
  pid_t first = 0;
  if (!first_thread.compare_exchange_strong(first, gettid()) && first != gettid()) {
    several_threads = true;
  }
  if (page_number != page_to_wait_at || Kokkos::DefaultExecutionSpace().concurrency() == 1) return;
  for (int waited = 0; !several_threads && waited < most_milliseconds_a_wait &&
                       ++milliseconds_waited < most_milliseconds_a_call;
       ++waited) {
    usleep(1000);
  }
}

}  // namespace

void add(void const* data, std::size_t bytes, Owner owner) {
  // Only whole pages: the ones at each end are shared with other data.
  auto const address = reinterpret_cast<std::uintptr_t>(data);
  Region const region{data, (address + page_bytes - 1) / page_bytes * page_bytes,
                      (address + bytes) / page_bytes * page_bytes, owner};
  if (possible && region.first_page < region.end) regions.push_back(region);
}

void remove(void const* data) {
  std::erase_if(regions, [&](Region const& region) {
    if (region.data == data) protect(region, false);
    return region.data == data;
  });
}

void forget_all() { regions.clear(); }

void begin() {
  if (!possible) return;
  kernel_pages = lone_pages = host_pages = 0;
  milliseconds_waited = 0;
  activities = {Activity::host};
  start(Activity::host);
}

void end() {
  if (!possible) return;
  finish(activities.back());
  start(Activity::copy);
  activities.clear();
  bool const threaded = Kokkos::DefaultExecutionSpace().concurrency() > 1;
  journal::count("kernel_bytes", static_cast<double>(kernel_pages * page_bytes));
  journal::count("host_bytes", static_cast<double>(host_pages * page_bytes));
  if (threaded) journal::count("busiest_bytes", static_cast<double>(lone_pages * page_bytes));
}

void enter(Activity activity) {
  if (activities.empty()) return;
  finish(activities.back());
  activities.push_back(activity);
  start(activity);
}

void leave() {
  if (activities.size() < 2) return;
  finish(activities.back());
  activities.pop_back();
  start(activities.back());
}

bool absorb_fault(void const* address) {
  auto const page = reinterpret_cast<std::uintptr_t>(address) / page_bytes * page_bytes;
  auto const holds_page = [&](Region const& region) {
    return region.first_page <= page && page < region.end;
  };
  if (activities.empty() || std::none_of(regions.begin(), regions.end(), holds_page)) return false;
  auto const page_number = ++pages_now;
  if (activities.back() == Activity::kernel) note_thread(page_number);
  protect({address, page, page + page_bytes, Owner::anyone}, false);
  return true;
}

}  // namespace lockstep::driver::page_watch
