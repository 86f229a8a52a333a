#include "formats/markdown.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::markdown {
namespace {

std::string line_of(Row const& cells) {
  std::string line = "|";
  for (auto const& cell : cells) {
    line += ' ';
    for (char const letter : join(split_lines(cell), " ")) {
      if (letter == '|') line += '\\';
      line += letter;
    }
    line += cell.empty() ? "|" : " |";
  }
  return line + "\n";
}

}  // namespace

std::string table(Row const& headings, std::vector<Row> const& rows) {
  auto text = line_of(headings) + "|" + join(Row(headings.size(), "---"), "|") + "|\n";
  for (auto const& row : rows) {
    text += line_of(row);
  }
  return text;
}

std::string code(std::string const& text) { return "`" + text + "`"; }

std::string link(std::string const& text, std::string const& target) {
  return fmt::format("[{}]({})", text, target);
}

std::string with_generated(std::string page, std::string const& name, std::string const& text,
                           std::string const& file_name) {
  auto const opening = fmt::format("<!-- generated: {} -->", name);
  constexpr auto closing = "<!-- end generated -->";
  auto const begin = page.find(opening);
  auto const end = page.find(closing, begin);
  // Without its own closing marker, a part would reach that of the next, and erase the text
  // between.
  if (end == std::string::npos || page.find("<!-- generated:", begin + 1) < end) {
    throw InputError(fmt::format("{} needs the line {} and, after it, the line {}.", file_name,
                                 opening, closing));
  }
  return page.replace(begin, end - begin, opening + "\n" + text);
}

}  // namespace lockstep::markdown
