#include "journal/journal.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstring>

#include "journal/format.hpp"

namespace lockstep::journal {
namespace {

constexpr int deepest_stack = 48;

int file = -1;
bool call_is_timed = false;

std::vector<Instrument>& instruments() {
  static std::vector<Instrument> attached;
  return attached;
}

// Allocates nothing, because a crash can leave the heap locked or broken.
std::size_t print_frame(char* text, std::size_t room, void const* return_address) {
  Dl_info info{};
  link_map* object = nullptr;
  if (dladdr1(return_address, &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) {
    return 0;
  }
  char const* const slash = std::strrchr(object->l_name, '/');
  // One byte back from a return address lies in the call, which is the line we want.
  auto const offset = reinterpret_cast<std::uintptr_t>(return_address) - object->l_addr - 1;
  auto const size = static_cast<std::size_t>(std::snprintf(
      text, room, "%s+%" PRIxPTR " ", slash != nullptr ? slash + 1 : object->l_name, offset));
  return size < room ? size : 0;
}

std::string text_of(Place const& place) {
  std::string text;
  std::array<char, 300> frame{};
  for (auto const* address : place) {
    text.append(frame.data(), print_frame(frame.data(), frame.size(), address));
  }
  return text;
}

std::string text_of(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.17g", value);
  return text.data();
}

void emit(char const* bytes, std::size_t size) {
  // There is nowhere to report a failure. The judge notices what is missing.
  [[maybe_unused]] auto const written = write(file >= 0 ? file : STDERR_FILENO, bytes, size);
}

void record(std::vector<std::string> fields, Counts const& counts = {}) {
  for (auto const& [name, value] : counts) {
    fields.insert(fields.end(), {name, text_of(value)});
  }
  fields.emplace_back(file >= 0 ? end_of_record : "\n");
  std::string bytes;
  for (auto const& field : fields) {
    bytes.append(field, 0, field.find('\0')).push_back(file >= 0 ? '\0' : ' ');
  }
  emit(bytes.data(), bytes.size());
}

}  // namespace

Place here() {
  std::array<void*, deepest_stack> frames{};
  auto const depth = backtrace(frames.data(), deepest_stack);
  Place place(frames.begin(), frames.begin() + depth);  // Braces would list the two pointers.
  return place;
}

void finding(std::string_view kind, std::string_view message, std::vector<Place> const& places) {
  std::vector<std::string> fields{"finding", std::string(kind), std::string(message)};
  for (auto const& place : places) {
    fields.push_back(text_of(place));
  }
  record(fields);
}

void unsupported(std::string_view reason) { record({"unsupported", std::string(reason)}); }

void abandon() {
  record({"abandoned"});
  std::fflush(nullptr);
  _exit(1);
}

void count(std::string_view name, double value) {
  record({"count", std::string(name), text_of(value)});
}

void kernel(Kernel const& launched) {
  record({"kernel", launched.label}, launched.counts);
  for (auto const& site : launched.sites) {
    std::string lanes;
    for (auto const lane : site.lanes) {
      lanes += std::to_string(lane) + " ";
    }
    record({"site", site.kind, text_of(site.place), site.view, lanes}, site.counts);
  }
}

void attach(Instrument instrument) { instruments().push_back(instrument); }

bool timing() { return call_is_timed; }

void open(std::string const& path, bool timed) {
  here();  // The first backtrace loads a library, which a signal handler must not do.
  int const earlier = file;
  file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0644);
  if (earlier >= 0) close(earlier);
  call_is_timed = timed;
}

void begin_instruments() {
  for (auto const& instrument : instruments()) {
    instrument.begin();
  }
}

void end_instruments() {
  std::for_each(instruments().rbegin(), instruments().rend(),
                [](auto const& instrument) { instrument.end(); });
}

void record_stack(std::string_view why) {
  if (file < 0) return;
  std::array<void*, deepest_stack> frames{};
  int const depth = backtrace(frames.data(), deepest_stack);
  // Below this function, the handler and the kernel's trampoline is the interrupted instruction
  // itself, not a return address.
  constexpr int interrupted = 3;
  if (depth > interrupted) frames[interrupted] = static_cast<char*>(frames[interrupted]) + 1;

  std::array<char, 4096> text{};
  std::size_t size = 0;
  auto const field = [&](std::string_view value) {
    size += value.copy(text.data() + size, 64);
    text[size++] = '\0';
  };
  field("stack");
  field(why);
  for (int frame = 0; frame < depth; ++frame) {
    size += print_frame(text.data() + size, text.size() - size - 8, frames[frame]);
  }
  field("");
  field(end_of_record);
  emit(text.data(), size);
}

}  // namespace lockstep::journal
