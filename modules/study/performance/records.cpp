#include "performance/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::bench {
namespace {

constexpr auto heading = "| Machine | Kokkos | Kernel | Input |";
constexpr std::array cells{&Record::machine, &Record::kokkos, &Record::kernel, &Record::input,
                           &Record::peer,    &Record::floor,  &Record::ratio,  &Record::quartiles,
                           &Record::ours,    &Record::share};

// Where the table's rows lie among a page's lines.
std::pair<long, long> rows_among(std::vector<std::string> const& lines) {
  auto const top =
      std::ranges::find_if(lines, [](auto& line) { return line.starts_with(heading); });
  if (lines.end() - top < 2) {
    throw InputError(fmt::format("{} has no table that starts \"{}\".", records_page, heading));
  }
  auto const end = std::find_if(top + 2, lines.end(), [](auto& line) { return line[0] != '|'; });
  return {top + 2 - lines.begin(), end - lines.begin()};
}

Record parse(std::string const& line) {
  if (std::ranges::count(line, '|') != std::ssize(cells) + 1) {
    throw InputError(
        fmt::format("This row of {} needs {} cells:\n{}", records_page, cells.size(), line));
  }
  Record record;
  std::istringstream rest(line.substr(1));
  for (auto const cell : cells) {
    auto& text = record.*cell;
    std::getline(rest, text, '|');
    text.erase(text.find_last_not_of("` ") + 1).erase(0, text.find_first_not_of("` "));
  }
  return record;
}

std::string line_of(Record record) {
  record.kernel = "`" + record.kernel + "`";
  std::string line = "|";
  for (auto const cell : cells) {
    line += " " + record.*cell + " |";
  }
  return line;
}

}  // namespace

std::vector<Record> records_in(std::string const& page) {
  auto const lines = split_lines(page);
  auto const [first, last] = rows_among(lines);
  std::vector<Record> records(last - first);
  std::transform(lines.begin() + first, lines.begin() + last, records.begin(), parse);
  return records;
}

std::string with_records(std::string const& page, std::vector<Record> const& fresh) {
  auto records = records_in(page);
  for (auto const& record : fresh) {
    auto const same_machine = [&](Record const& old) {
      return old.machine == record.machine && old.kokkos == record.kokkos;
    };
    auto const stale = std::ranges::find_if(records, [&](Record const& old) {
      return same_machine(old) && old.kernel == record.kernel && old.input == record.input;
    });
    if (stale != records.end()) {
      *stale = record;
      continue;
    }
    auto const last = std::find_if(records.rbegin(), records.rend(), same_machine);
    records.insert(last == records.rend() ? records.end() : last.base(), record);
  }
  auto lines = split_lines(page);
  auto const [first, last] = rows_among(lines);
  lines.erase(lines.begin() + first, lines.begin() + last);
  std::ranges::transform(records, std::inserter(lines, lines.begin() + first), line_of);
  return join(lines, "\n") + "\n";
}

}  // namespace lockstep::bench
