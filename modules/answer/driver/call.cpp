#include <algorithm>
#include <chrono>
#include <map>

#include "driver/bytes.hpp"
#include "driver/driver.hpp"
#include "driver/judge_channel.hpp"
#include "driver/page_watch.hpp"
#include "driver/world.hpp"
#include "journal/journal.hpp"

#ifdef LOCKSTEP_MODEL
#include "model/model.hpp"
#endif

namespace lockstep::driver {
namespace {

constexpr std::size_t guard_bytes = 4096;

std::map<std::string, Entry>& entries() {
  static std::map<std::string, Entry> registered;
  return registered;
}

// Poison that no stray store leaves as it was. Each argument has its own, so a copy from another's
// guard shows, and a floating-point one is a signalling NaN, which any arithmetic changes.
std::string guard_pattern(wire::Type type, std::size_t argument) {
  std::string element(type.bytes, wire::poison_byte(type));
  element[0] = static_cast<char>(element[0] ^ argument);
  if (type.kind == 'f') element[type.bytes - 2] = type.bytes == sizeof(float) ? '\xbf' : '\xf7';
  std::string pattern;
  while (pattern.size() < guard_bytes) {
    pattern += element;
  }
  return pattern;
}

// Poisoned memory on both sides of an argument.
struct Guards {
  std::string name;
  wire::Type type;
  std::string poison;
  bool on_host;
  std::shared_ptr<char> storage;
  char* before;
  char* after;

  void lay() const {
    upload(before, on_host, poison.data(), guard_bytes);
    upload(after, on_host, poison.data(), guard_bytes);
  }

  void inspect() const {
    auto const count = (after - before - guard_bytes) / type.bytes;
    auto const report = [&](std::string const& where) {
      journal::finding("out_of_bounds", "Memory " + where + " of " + name + " was overwritten. " +
                                            name + " has " + std::to_string(count) +
                                            " elements, so check the ends of your ranges.");
    };
    if (download(before, on_host, guard_bytes) != poison) report("before the start");
    if (download(after, on_host, guard_bytes) != poison) report("past the end");
  }
};

}  // namespace

struct Call::Argument {
  std::string name;
  Role role;
  Memory memory;
  std::shared_ptr<void> owner;
};

struct Call::State {
  std::vector<Argument> arguments;
  std::vector<Guards> guards;
  std::chrono::steady_clock::time_point start;
};

Call::Call(wire::Message request, wire::Mode mode)
    : request_(std::move(request)), mode_(mode), state_(new State) {}

Call::~Call() { page_watch::forget_all(); }

char* Call::guarded(std::string const& name, wire::Type type, wire::Extents const& extents,
                    bool host) {
  auto const bytes = wire::element_count(extents) * type.bytes;
  bool const misaligned = request_.arrays.contains(wire::misalign_key);
  std::size_t const shift = misaligned ? type.bytes : 0;
  auto storage = allocate_bytes(name, shift + bytes + 2 * guard_bytes, host);
  char* const data = storage.get() + shift + guard_bytes;
  state_->guards.push_back({name, type, guard_pattern(type, state_->guards.size()), host,
                            std::move(storage), data - guard_bytes, data + bytes});
  state_->guards.back().lay();
  return data;
}

void Call::adopt(std::string const& name, Role role, Memory memory, std::shared_ptr<void> owner) {
  std::string bytes(memory.bytes, wire::poison_byte(memory.type));
  if (role != Role::output) {
    auto const& array = request_.at(name);
    if (array.type != memory.type) throw wire::Malformed(name + " has another type than its View");
    wire::scatter(array, memory.strides, bytes.data());
  }
  upload(memory.data, memory.on_host, bytes.data(), bytes.size());
#ifdef LOCKSTEP_MODEL
  if (role == Role::output) model::mark_unwritten(memory.data, memory.bytes);
#endif
  if (memory.on_host) page_watch::add(memory.data, memory.bytes, page_watch::Owner::kernels);
  state_->arguments.push_back({name, role, std::move(memory), std::move(owner)});
}

void Call::watch(void* data, std::size_t bytes) {
  page_watch::add(data, bytes, page_watch::Owner::anyone);
}

void Call::send_back(std::string const& name, Memory const& memory) {
  auto& array = reply_.arrays[name] = {memory.type, memory.extents, {}};
  wire::gather(download(memory.data, memory.on_host, memory.bytes).data(), memory.strides, array);
}

void Call::before_run() {
  Kokkos::fence();
  if (mode_ == wire::Mode::timed) {
    send_to_judge(wire::ready);
    receive_from_judge();
    world.barrier();
  }
  journal::begin_instruments();
  if (mode_ == wire::Mode::watched) page_watch::begin();
  state_->start = std::chrono::steady_clock::now();
}

void Call::after_run() {
  Kokkos::fence();
  std::chrono::duration<double> const taken = std::chrono::steady_clock::now() - state_->start;
  if (mode_ == wire::Mode::timed) send_to_judge(wire::stopped);
  if (mode_ == wire::Mode::watched) page_watch::end();
  journal::end_instruments();
  reply(wire::seconds_key, taken.count());
  for (auto const& argument : state_->arguments) {
    if (argument.role != Role::input) send_back(argument.name, argument.memory);
  }
  for (auto const& guards : state_->guards) {
    guards.inspect();
  }
}

bool register_entry(char const* name, Entry entry) { return entries().emplace(name, entry).second; }

Entry find_entry(std::string const& name) {
  auto const found = entries().find(name);
  if (found == entries().end()) throw wire::Malformed("driver.cpp has no DRIVER_ENTRY " + name);
  return found->second;
}

}  // namespace lockstep::driver
