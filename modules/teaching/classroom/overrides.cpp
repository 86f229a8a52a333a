#include "classroom/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/csv.hpp"
#include "formats/numbers.hpp"
#include "formats/timestamp.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

using csv::Row;
using csv::Sheet;

std::optional<double> signed_number(std::string const& text) {
  auto const size =
      numbers::unambiguous(text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0));
  return size && text.starts_with('-') ? -*size : size;
}

Override read_row(Sheet const& sheet, Row const& row, std::vector<std::string> const& known_labs,
                  std::string const& zone) {
  auto const cell = [&](char const* heading) {
    auto const column = sheet.column(heading);
    return column ? row.text(*column) : "";
  };
  Override decided{fmt::format("{}:{}", sheet.name, row.line),
                   printable(cell("student")),
                   lower_case(cell("lab")),
                   numbers::unambiguous(cell("score")),
                   cell("file"),
                   parse_timestamp(cell("submitted"), zone),
                   printable(cell("reason")),
                   signed_number(cell("add")),
                   contains({"ex", "excused"}, lower_case(cell("score"))),
                   lower_case(cell("sha256"))};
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
  require(decided.score || decided.excused || cell("score").empty(),
          fmt::format("the score \"{}\" must be a number such as 7 or 7.5, or the word excused.",
                      cell("score")));
  require(decided.add || cell("add").empty(),
          fmt::format("\"{}\" under add must be a number such as 2 or -1.5.", cell("add")));
  require(decided.sha256.empty() ||
              (decided.sha256.size() >= 8 &&
               decided.sha256.find_first_not_of("0123456789abcdef") == std::string::npos),
          "under sha256, give at least the first 8 characters of the file's digest.");
  require(!decided.student.empty(), "name the student.");
  require(decided.submitted || cell("submitted").empty(),
          fmt::format("write the time \"{}\" year first, as 2027-02-01 23:59.", cell("submitted")));
  bool const sets_marks = decided.score || decided.add;
  require(sets_marks || decided.excused || decided.submitted || !decided.file.empty() ||
              !decided.reason.empty(),
          "give a score, marks to add, a file, a time or a comment, or delete the row.");
  require(!decided.lab.empty() || (!sets_marks && decided.file.empty()), "name the lab.");
  require(!(sets_marks || decided.excused) || !decided.reason.empty(),
          "a mark set by hand needs its reason.");
  require(!(decided.score && decided.add), "give a score or marks to add, but not both.");
  return decided;
}

}  // namespace

std::vector<Override> read_overrides(fs::path const& file,
                                     std::vector<std::string> const& known_labs,
                                     std::string const& zone) {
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
    overrides.push_back(read_row(sheet, row, known_labs, zone));
  }
  return overrides;
}

std::string Override::contents() const {
  return fmt::format("{}|{}|{}|{}|{}|{}|{}", score.value_or(-1), add.value_or(0), excused,
                     submitted.value_or(0), file, sha256, reason);
}

void Decision::apply(Override const& row) {
  bool const sets_score = row.score || row.excused;
  if ((sets_score && (merged.score || merged.excused)) ||
      (!row.file.empty() && !merged.file.empty()) || (row.submitted && merged.submitted)) {
    throw InputError(
        fmt::format("{} and {} decide the same thing. Delete one.", merged.where, row.where));
  }
  merged.where = row.where;
  if (row.submitted) merged.submitted = row.submitted;
  if (!row.file.empty()) merged.file = row.file;
  if (sets_score) {
    merged.score = row.score;
    merged.excused = row.excused;
    merged.reason = row.reason;
  } else if (row.add) {
    merged.add = merged.add.value_or(0) + *row.add;
    comments.push_back(fmt::format("{:+g} from your instructor: {}", *row.add, row.reason));
  } else if (!row.reason.empty() && row.file.empty() && !row.submitted) {
    comments.push_back("From your instructor: " + row.reason);
  }
}

}  // namespace lockstep::classroom
