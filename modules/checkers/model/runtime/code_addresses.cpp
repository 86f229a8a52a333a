#include "model/runtime/code_addresses.hpp"

#include <unwind.h>

#include <cstdint>
#include <cstring>
#include <set>

#include "model/runtime/findings.hpp"
#include "model/runtime/threads.hpp"

// The linker defines these. The program's code comes first, and its constants and data follow.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" char __executable_start, etext, edata;

namespace lockstep::model {
namespace {

std::set<std::uintptr_t> taken_on_device;

std::uintptr_t word_at(void const* address) {
  std::uintptr_t word = 0;
  std::memcpy(&word, address, sizeof word);
  return word;
}

bool lies_between(std::uintptr_t word, char const& begin, char const& end) {
  return word >= reinterpret_cast<std::uintptr_t>(&begin) &&
         word < reinterpret_cast<std::uintptr_t>(&end);
}

bool is_in_program(std::uintptr_t word) { return lies_between(word, __executable_start, edata); }
bool is_code(std::uintptr_t word) { return lies_between(word, __executable_start, etext); }

bool table_holds(std::uintptr_t table, std::uintptr_t function) {
  for (auto const* entry = reinterpret_cast<void* const*>(table); is_code(word_at(entry));
       ++entry) {
    if (word_at(entry) == function) return true;
  }
  return false;
}

}  // namespace

void note_device_value(void const* value, std::size_t bytes) noexcept {
  Unwatched const unwatched;
  for (std::size_t at = 0; at + sizeof(void*) <= bytes; at += sizeof(void*)) {
    auto const word = word_at(static_cast<char const*>(value) + at);
    if (is_in_program(word)) taken_on_device.insert(word);
  }
}

void note_host_value(void const* address) {
  auto const word = word_at(address);
  if (!is_in_program(word) || active->on_host || taken_on_device.contains(word)) return;
  if (is_code(word)) {
    running->host_callee = {word, false};
  } else {
    running->host_table = word;
  }
}

void note_constant(void const* address) {
  constexpr std::uintptr_t largest_table = 4096;
  auto const table = std::exchange(running->host_table, 0);
  if (table == 0 || reinterpret_cast<std::uintptr_t>(address) - table >= largest_table) return;
  if (is_code(word_at(address))) running->host_callee = {word_at(address), true};
}

void note_virtual_table(void const* address) {
  auto const table = std::exchange(running->host_table, 0);
  if (table != 0 && table == word_at(address)) running->host_callee = {table, true, true};
}

void check_callee(void const* instruction) {
  constexpr std::uintptr_t longest_prologue = 1024;
  auto const [function, is_virtual, is_whole_table] = running->host_callee;
  if (is_whole_table) {
    running->host_callee = {};
  } else if (reinterpret_cast<std::uintptr_t>(instruction) - function >= longest_prologue) {
    return;
  }
  CallStack const& calls = *watched;
  Unwatched const unwatched;
  auto const entered = reinterpret_cast<std::uintptr_t>(
      _Unwind_FindEnclosingFunction(const_cast<void*>(instruction)));
  if (is_whole_table ? !table_holds(function, entered) : entered != function) return;
  running->host_callee = {};
  report_host_callee(calls.top().caller, is_virtual);
}

}  // namespace lockstep::model
