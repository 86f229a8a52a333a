// The linker redirects malloc and free here. The global operators are replaced, to use them too.
#include "model/runtime/heap.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <new>

#include "model/runtime/threads.hpp"

namespace lockstep::model {
namespace {

// The size of each block, by its address. It is never destroyed, since `delete` outlives statics.
std::map<std::uintptr_t, std::size_t>* blocks = nullptr;

void add_block(void const* data, std::size_t bytes) {
  if (watched == nullptr || !(current_gpu.is_cpu ? running == nullptr : on_device())) return;
  Unwatched const unwatched;
  if (blocks == nullptr) blocks = new std::map<std::uintptr_t, std::size_t>;
  (*blocks)[reinterpret_cast<std::uintptr_t>(data)] = bytes;
}

void remove_block(void const* data) {
  if (watched == nullptr || blocks == nullptr) return;
  Unwatched const unwatched;
  blocks->erase(reinterpret_cast<std::uintptr_t>(data));
}

}  // namespace

bool is_in_reachable_heap(void const* address, std::size_t size) {
  if (blocks == nullptr) return false;
  auto const at = reinterpret_cast<std::uintptr_t>(address);
  auto block = blocks->upper_bound(at);
  if (block == blocks->begin()) return false;
  --block;
  return at + size <= block->first + block->second;
}

}  // namespace lockstep::model

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

void* __real_malloc(std::size_t bytes);
void __real_free(void* data);

void* __wrap_malloc(std::size_t bytes) {
  void* const data = __real_malloc(bytes);
  if (data != nullptr) lockstep::model::add_block(data, bytes);
  return data;
}

void __wrap_free(void* data) {
  lockstep::model::remove_block(data);
  __real_free(data);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// Weak, so that an answer may have its own.
[[gnu::weak]] void* operator new(std::size_t bytes) {
  void* const data = __wrap_malloc(std::max<std::size_t>(bytes, 1));
  if (data == nullptr) throw std::bad_alloc();
  return data;
}

[[gnu::weak]] void operator delete(void* data) noexcept { __wrap_free(data); }

[[gnu::weak]] void operator delete(void* data, std::size_t /*bytes*/) noexcept {
  operator delete(data);
}
