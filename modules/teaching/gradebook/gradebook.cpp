#include "gradebook/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::gradebook {
namespace {

bool is_digits(std::string const& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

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

// The number of "Participant 17", in any language, or empty.
std::string participant_in(std::string const& text) {
  auto const start = text.find_first_of("0123456789");
  return start != 0 && start != std::string::npos && is_digits(text.substr(start))
             ? text.substr(start)
             : "";
}

// A spreadsheet turns the id 007 into 7, or 7.0.
std::string plain_id(std::string id) {
  if (id.starts_with('\'')) id.erase(0, 1);
  if (id.ends_with(".0") && is_digits(id.substr(0, id.size() - 2))) id.resize(id.size() - 2);
  if (is_digits(id)) id.erase(0, std::min(id.find_first_not_of('0'), id.size() - 1));
  return lower_case(id);
}

std::optional<IdKind> kind_of_heading(std::string heading) {
  heading = lower_case(heading);
  std::erase_if(heading,
                [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  if (heading == "id") return IdKind::canvas_user;
  if (contains({"sid", "sisuserid", "sisloginid", "integrationid", "idnumber", "studentid",
                "studentnumber", "username", "login", "netid", "email", "emailaddress"},
               heading)) {
    return IdKind::school;
  }
  if (contains({"student", "name", "fullname"}, heading)) return IdKind::any;
  return {};
}

}  // namespace

Gradebook::Gradebook(std::string name, std::string bytes, std::string const& column,
                     std::optional<double> out_of)
    : out_of_(out_of) {
  // A title above the header may well be the column's name.
  sheet_ = csv::parse_sheet(std::move(name), std::move(bytes), [&](csv::Row const& row) {
    return !columns_named(row, column).empty() &&
           std::ranges::count_if(row.cells, [](auto& cell) { return !cell.text.empty(); }) > 1;
  });
  auto const found = columns_named(sheet_.header, column);
  if (found.empty()) {
    std::vector<std::string> headings(sheet_.header.cells.size());
    std::ranges::transform(sheet_.header.cells, headings.begin(), &csv::Cell::text);
    if (headings.empty()) throw InputError(sheet_.name + " is empty. Export the gradebook again.");
    throw InputError(printable(fmt::format("{} has no column \"{}\". Did you mean \"{}\"?",
                                           sheet_.name, column, nearest_name(column, headings))));
  }
  if (found.size() > 1) {
    throw InputError(printable(
        fmt::format(R"({} has both "{}" and "{}". Give --column a heading that only one has.)",
                    sheet_.name, sheet_.header.text(found[0]), sheet_.header.text(found[1]))));
  }
  column_ = found[0];
  for (auto const& row : sheet_.rows) {
    for (auto const& cell : row.cells) {
      if (!points_possible_ && lower_case(cell.text) == "points possible") points_possible_ = row;
    }
  }
  find_identities();
  std::erase_if(sheet_.rows, [&](csv::Row const& row) {
    auto const is_empty = [&](auto const& identity) { return row.text(identity.first).empty(); };
    return (points_possible_ && row.line == points_possible_->line) ||
           std::ranges::all_of(identities_, is_empty);
  });
  if (sheet_.rows.empty()) throw InputError(sheet_.name + " lists no students. Export it again.");
  for (auto const& row : sheet_.rows) {
    maximum(row);
    auto const beyond = std::min(sheet_.header.cells.size(), row.cells.size());
    if (!csv::Row{{row.cells.begin() + static_cast<std::ptrdiff_t>(beyond), row.cells.end()}}
             .is_blank()) {
      throw InputError(
          fmt::format("{}:{} has more cells than the header. Put quotes around any "
                      "cell that holds a '{}'.",
                      sheet_.name, row.line, sheet_.separator));
    }
  }
}

void Gradebook::find_identities() {
  for (std::size_t i = 0; i < sheet_.header.cells.size(); ++i) {
    auto const kind = kind_of_heading(sheet_.header.text(i));
    if (kind && i != column_) identities_.emplace_back(i, *kind);
  }
  // Moodle translates its headings, so its worksheet is known by what the first column holds.
  auto const is_participant = [&](csv::Row const& row) {
    constexpr std::size_t least_columns = 8;
    auto const number = participant_in(row.text(0));
    return !number.empty() && row.text(0).size() > number.size() + 5 &&
           row.cells.size() >= least_columns &&
           row.text(column_ + 1) == sheet_.rows[0].text(column_ + 1);
  };
  if (sheet_.column("Identifier") == 0 || std::ranges::all_of(sheet_.rows, is_participant)) {
    identities_.emplace(identities_.begin(), 0, IdKind::moodle_participant);
  }
  if (identities_.empty()) {
    throw InputError(sheet_.name +
                     " has no column that says who is who. Head one ID, SID, "
                     "Username, Email or Student.");
  }
}

std::string Gradebook::maximum_text(csv::Row const& row) const {
  if (points_possible_) return points_possible_->text(column_);
  for (auto const& heading : {sheet_.header.text(column_) + " - Max Points",
                              std::string("Maximum Grade"), std::string("Max Points")}) {
    if (auto const column = sheet_.column(heading)) return row.text(*column);
  }
  return identities_[0].second == IdKind::moodle_participant ? row.text(column_ + 1) : "";
}

double Gradebook::maximum(csv::Row const& row) const {
  if (out_of_) return *out_of_;
  auto const text = maximum_text(row);
  if (auto const number = csv::parse_number(text); number && *number > 0) return *number;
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
    if (mark != std::string::npos && csv::parse_number(text)) return text[mark];
  }
  return sheet_.separator == ';' ? ',' : '.';
}

std::vector<csv::Row const*> Gradebook::rows_of(Person const& person) const {
  std::vector<csv::Row const*> rows;
  for (auto const& row : sheet_.rows) {
    auto const names_them = [&](std::pair<std::size_t, IdKind> const& identity) {
      auto const text = row.text(identity.first);
      auto const kind = identity.second;
      if (kind == IdKind::moodle_participant && person.kind == kind) {
        return participant_in(text) == person.id;
      }
      // Only in Canvas's own export is "ID" sure to be Canvas's number.
      bool const comparable =
          person.kind == IdKind::any || person.kind == kind ||
          (!points_possible_ && (kind == IdKind::canvas_user || identities_.size() == 1));
      return !text.empty() && ((comparable && plain_id(text) == plain_id(person.id)) ||
                               lower_case(text) == lower_case(person.email));
    };
    if (std::ranges::any_of(identities_, names_them)) rows.push_back(&row);
  }
  return rows;
}

std::string Gradebook::label(csv::Row const& row) const {
  return printable(fmt::format("line {}: {} ({})", row.line, row.text(0),
                               row.text(column_ == 1 ? identities_.back().first : 1)));
}

std::string Gradebook::time_of(Person const& person) const {
  auto const column = sheet_.column("Last modified (submission)");
  if (!column) return {};
  auto const rows = rows_of(person);
  return rows.size() == 1 && rows[0]->text(*column) != "-" ? rows[0]->text(*column) : "";
}

Filled Gradebook::fill(std::vector<Grade> const& grades) const {
  Filled filled;
  std::map<csv::Row const*, std::vector<Grade const*>> claims;
  for (auto const& grade : grades) {
    auto const rows = rows_of(grade.person);
    if (rows.size() == 1) {
      claims[rows[0]].push_back(&grade);
    } else {
      filled.not_in_gradebook.push_back(grade.person.id +
                                        (rows.empty() ? "" : " (several rows match)"));
    }
  }
  auto const mark = decimal_mark();
  std::size_t copied = 0;
  for (auto const& row : sheet_.rows) {
    auto const& theirs = claims[&row];
    if (theirs.empty()) {
      filled.not_handed_in.push_back(label(row));
    } else if (theirs.size() > 1) {
      filled.left_alone.push_back(label(row) + ", whom several submissions match");
    } else if (lower_case(row.text(column_)) == "ex") {
      filled.left_alone.push_back(label(row) + ", who is excused");
    } else if (!theirs[0]->share) {
      filled.left_alone.push_back(label(row) + ", who has no mark yet");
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
