#include "session/source_lines.hpp"

#include <cstdlib>
#include <iterator>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::session {
namespace {

constexpr std::size_t most_frames_a_run = 5000;

std::vector<std::string> frames_of(std::string const& place) {
  std::istringstream words(place);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace

SourceLines::SourceLines(Launch launch, std::vector<std::string> names)
    : launch_(std::move(launch)), names_(std::move(names)) {}

void SourceLines::learn(std::vector<std::string> const& places) {
  std::map<std::string, std::vector<std::string>> offsets_by_object;
  for (auto const& place : places) {
    for (auto const& frame : frames_of(place)) {
      auto const plus = frame.rfind('+');
      // The journal is the student's to write, so a frame must not become a path or an option.
      bool const well_formed =
          plus != std::string::npos && frame.size() < 100 && frame.find('/') == std::string::npos &&
          frame.find_first_not_of("0123456789abcdef", plus + 1) == std::string::npos;
      if (!well_formed || !lines_.emplace(frame, 0).second) continue;
      auto& offsets = offsets_by_object[frame.substr(0, plus)];
      if (offsets.size() < most_frames_a_run) offsets.push_back(frame.substr(plus + 1));
    }
  }
  for (auto const& [object, offsets] : offsets_by_object) {
    look_up(object, offsets);
  }
}

void SourceLines::look_up(std::string const& object, std::vector<std::string> const& offsets) {
  auto const binary = object.empty() ? launch_.driver : launch_.driver.parent_path() / object;
  if (!fs::is_regular_file(binary)) return;  // A system library.
  auto words = launch_.sandbox;
  words.insert(words.end(), {"addr2line", "--addresses", "--inlines", "--basenames", "-e", binary});
  words.insert(words.end(), offsets.begin(), offsets.end());
  auto const outcome = run({words, launch_.folder}, {.seconds = 30, .output_bytes = 64 << 20});

  // Each address is echoed, and followed by file:line for each inlined call, innermost first.
  int* line = nullptr;
  auto offset = offsets.begin();
  for (auto const& text : split_lines(outcome.out)) {
    if (text.starts_with("0x") && offset != offsets.end()) {
      line = &lines_[object + "+" + *offset++];
    } else if (auto const colon = text.rfind(':');
               line != nullptr && *line == 0 && contains(names_, text.substr(0, colon))) {
      *line = static_cast<int>(std::strtol(text.c_str() + colon + 1, nullptr, 10));
    }
  }
}

int SourceLines::line_of(std::string const& place) const {
  for (auto const& frame : frames_of(place)) {
    auto const known = lines_.find(frame);
    if (known != lines_.end() && known->second > 0) return known->second;
  }
  return 0;
}

}  // namespace lockstep::session
