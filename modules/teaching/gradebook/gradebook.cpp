#include "gradebook/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::gradebook {
namespace {

// Canvas heads a column "Lab 1 (4711)", and the title alone will do.
std::vector<std::size_t> columns_named(csv::Row const& row, std::string const& name) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> titled;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    auto const heading = lower_case(row.text(i));
    auto const bracket = heading.rfind(" (");
    if (heading == lower_case(name)) exact.push_back(i);
    if (heading.ends_with(')') && heading.substr(0, bracket) == lower_case(name) &&
        is_digits(heading.substr(bracket + 2, heading.size() - bracket - 3))) {
      titled.push_back(i);
    }
  }
  return exact.empty() ? titled : exact;
}

csv::Sheet sheet_with(std::string const& column, std::string const& name,
                      std::string const& bytes) {
  // A title above the header may well be the column's name.
  auto sheet = csv::parse_sheet(name, bytes, [&](csv::Row const& row) {
    return !columns_named(row, column).empty() &&
           std::ranges::count_if(row.cells, [](auto& cell) { return !cell.text.empty(); }) > 1;
  });
  auto const found = columns_named(sheet.header, column);
  if (found.empty()) {
    std::vector<std::string> headings(sheet.header.cells.size());
    std::ranges::transform(sheet.header.cells, headings.begin(), &csv::Cell::text);
    if (headings.empty()) throw InputError(name + " is empty. Export the gradebook again.");
    throw InputError(printable(fmt::format("{} has no column \"{}\". Did you mean \"{}\"?", name,
                                           column, nearest_name(column, headings))));
  }
  if (found.size() > 1) {
    throw InputError(printable(
        fmt::format(R"({} has both "{}" and "{}". Give --column a heading that only one has.)",
                    name, sheet.header.text(found[0]), sheet.header.text(found[1]))));
  }
  return sheet;
}

}  // namespace

Gradebook::Gradebook(std::string const& name, std::string const& bytes, std::string const& column,
                     std::optional<double> out_of)
    : Roster(sheet_with(column, name, bytes)),
      column_(columns_named(sheet_.header, column).at(0)),
      out_of_(out_of) {
  for (auto const& row : sheet_.rows) {
    maximum(row);
  }
}

std::string Gradebook::maximum_text(csv::Row const& row) const {
  if (points_possible_) return points_possible_->text(column_);
  for (auto const& heading : {sheet_.header.text(column_) + " - Max Points",
                              std::string("Maximum Grade"), std::string("Max Points")}) {
    if (auto const column = sheet_.column(heading)) return row.text(*column);
  }
  return is_moodle_worksheet() ? row.text(column_ + 1) : "";
}

double Gradebook::maximum(csv::Row const& row) const {
  if (out_of_) return *out_of_;
  auto const text = maximum_text(row);
  if (auto const number = numbers::unambiguous(text); number && *number > 0) return *number;
  auto const heading = sheet_.header.text(column_);
  throw InputError(printable(
      text.empty()
          ? fmt::format("{} does not say what \"{}\" is out of. Give --out-of N.", sheet_.name,
                        heading)
          : fmt::format("{}:{}: \"{}\" is out of \"{}\", which is not clearly a number above 0. "
                        "Choose another --column, or give --out-of N.",
                        sheet_.name, points_possible_.value_or(row).line, heading, text)));
}

char Gradebook::decimal_mark() const {
  std::vector<std::string> examples{maximum_text(sheet_.rows[0])};
  for (auto const& row : sheet_.rows) {
    for (auto const& cell : row.cells) {
      examples.push_back(cell.text);
    }
  }
  for (auto const& text : examples) {
    auto const mark = text.find_last_of(".,");
    if (mark != std::string::npos && numbers::unambiguous(text)) return text[mark];
  }
  return sheet_.separator == ';' ? ',' : '.';
}

Filled Gradebook::fill(std::vector<Grade> const& grades) const {
  Filled filled;
  std::vector<std::vector<Grade const*>> claims(members().size());
  for (auto const& grade : grades) {
    auto const rows = find(grade.person);
    if (rows.size() == 1) {
      claims[rows[0]->index].push_back(&grade);
    } else {
      filled.not_in_gradebook.push_back(grade.person.id +
                                        (rows.empty() ? "" : " (several rows match)"));
    }
  }
  auto const mark = decimal_mark();
  std::size_t copied = 0;
  if (sheet_.had_byte_order_mark) filled.bytes = utf8_byte_order_mark;
  for (auto const& member : members()) {
    auto const& row = sheet_.rows[member.index];
    auto const& theirs = claims[member.index];
    if (theirs.empty()) {
      filled.not_handed_in.push_back(member.label);
    } else if (theirs.size() > 1) {
      filled.left_alone.push_back(member.label + ", whom several submissions match");
    } else if (lower_case(row.text(column_)) == "ex") {
      filled.left_alone.push_back(member.label + ", who is excused");
    } else if (!theirs[0]->share) {
      filled.left_alone.push_back(member.label + ", who has no mark yet");
    } else {
      auto text = csv::number_text(*theirs[0]->share * maximum(row));
      std::ranges::replace(text, '.', mark);
      auto const end = row.cells.back().end;
      auto const cell = column_ < row.cells.size() ? row.cells[column_] : csv::Cell{"", end, end};
      bool const was_quoted = cell.begin < cell.end && sheet_.bytes[cell.begin] == '"';
      if (was_quoted || text.find(sheet_.separator) != std::string::npos) text = '"' + text + '"';
      filled.bytes.append(sheet_.bytes, copied, cell.begin - copied);
      if (column_ >= row.cells.size()) {
        filled.bytes.append(column_ + 1 - row.cells.size(), sheet_.separator);
      }
      filled.bytes += text;
      copied = cell.end;
      ++filled.count;
    }
  }
  filled.bytes.append(sheet_.bytes, copied);
  return filled;
}

}  // namespace lockstep::gradebook
