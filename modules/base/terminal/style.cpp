#include "terminal/style.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/text.hpp"

namespace lockstep {
namespace {

bool colour_is_off = false;

}  // namespace

void turn_colour_off() { colour_is_off = true; }

std::string styled(char const* code, std::string const& text) {
  char const* const no_colour = std::getenv("NO_COLOR");
  bool const plain =
      colour_is_off || isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0');
  return plain ? text : fmt::format("\x1b[{}m{}\x1b[0m", code, text);
}

std::string bold(std::string const& text) { return styled("1", text); }

std::string paragraph(std::string const& lead, std::string const& text) {
  constexpr std::size_t columns = 100;
  auto const width = columns - std::min(lead.size(), columns / 2);
  std::string folded;
  for (std::string_view line : split_lines(text.empty() ? " " : text)) {
    do {
      auto end = line.size() <= width ? line.size() : line.rfind(' ', width);
      if (end == std::string::npos || end == 0) end = std::min(line.find(' ', 1), line.size());
      folded += folded.empty() ? lead : std::string(lead.size(), ' ');
      folded.append(line.substr(0, end)).push_back('\n');
      line.remove_prefix(std::min(end + 1, line.size()));
    } while (!line.empty());
  }
  return folded;
}

}  // namespace lockstep
