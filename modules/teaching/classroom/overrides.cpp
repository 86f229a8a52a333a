#include "classroom/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/csv.hpp"
#include "formats/timestamp.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

using csv::Row;
using csv::Sheet;

Override read_row(Sheet const& sheet, Row const& row, std::vector<std::string> const& known_labs) {
  auto const cell = [&](char const* heading) {
    auto const column = sheet.column(heading);
    return column ? row.text(*column) : "";
  };
  Override decided{fmt::format("{}:{}", sheet.name, row.line),
                   cell("student"),
                   lower_case(cell("lab")),
                   csv::parse_number(cell("score")),
                   cell("file"),
                   parse_timestamp(cell("submitted")),
                   printable(cell("reason"))};
  auto const require = [&](bool holds, std::string const& problem) {
    if (!holds) throw InputError(printable(fmt::format("{}: {}", decided.where, problem)));
  };
  for (auto beyond = sheet.header.cells.size(); beyond < row.cells.size(); ++beyond) {
    require(
        row.text(beyond).empty(),
        fmt::format("there are more cells than headings. Put quotes around any that holds a '{}'.",
                    sheet.separator));
  }
  require(decided.lab.empty() || contains(known_labs, decided.lab),
          fmt::format(R"(there is no lab "{}". Did you mean "{}"?)", decided.lab,
                      nearest_name(decided.lab, known_labs)));
  require(decided.score || cell("score").empty(),
          fmt::format("the score \"{}\" must be a number such as 7 or 7.5.", cell("score")));
  require(decided.submitted || cell("submitted").empty(),
          fmt::format("write the time \"{}\" year first, as 2027-02-01 23:59.", cell("submitted")));
  require(decided.score || decided.submitted || !decided.file.empty(),
          "give a score, a file or a time, or delete the row.");
  require(!decided.lab.empty() || (!decided.score && decided.file.empty()), "name the lab.");
  require(!decided.score || !decided.reason.empty(), "a mark set by hand needs its reason.");
  return decided;
}

}  // namespace

std::vector<Override> read_overrides(fs::path const& file,
                                     std::vector<std::string> const& known_labs) {
  if (!fs::exists(file)) return {};
  auto const is_header = [](Row const& row) {
    return std::ranges::any_of(row.cells,
                               [](auto& cell) { return lower_case(cell.text) == "student"; });
  };
  auto const sheet = csv::parse_sheet(display_path(file), read_file(file), is_header);
  if (!sheet.column("student") || !sheet.column("lab")) {
    throw InputError(fmt::format("{} needs the headings {}", sheet.name, overrides_header));
  }
  std::vector<Override> overrides;
  overrides.reserve(sheet.rows.size());
  for (auto const& row : sheet.rows) {
    overrides.push_back(read_row(sheet, row, known_labs));
  }
  return overrides;
}

}  // namespace lockstep::classroom
