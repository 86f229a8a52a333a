#include "session/journal_reader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <utility>

#include "journal/format.hpp"
#include "support/text.hpp"

namespace lockstep::session {
namespace {

using Record = std::vector<std::string>;

constexpr std::size_t most_findings = 20;
constexpr std::size_t longest_message = 4000;

std::vector<Record> records_of(std::string_view bytes) {
  std::vector<Record> records;
  Record record;
  for (auto end = bytes.find('\0'); end != std::string_view::npos; end = bytes.find('\0')) {
    auto const field = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    if (field != journal::end_of_record) {
      record.emplace_back(field);
    } else if (!record.empty()) {
      records.push_back(std::exchange(record, {}));
    }
  }
  return records;
}

double number_of(std::string const& text) {
  auto const value = std::strtod(text.c_str(), nullptr);
  return std::isfinite(value) ? value : 0;
}

Counts counts_of(Record const& record, std::size_t first) {
  Counts counts;
  for (auto name = first; name + 1 < record.size(); name += 2) {
    counts[record[name]] = number_of(record[name + 1]);
  }
  return counts;
}

bool is(Record const& record, std::string_view name, std::size_t least_fields) {
  return record[0] == name && record.size() >= least_fields;
}

std::map<std::string, int> lines_by_place(std::vector<Record> const& records,
                                          FindLines const& find_lines, bool with_sites) {
  std::vector<std::string> places;
  for (auto const& record : records) {
    if (is(record, "finding", 3)) places.insert(places.end(), record.begin() + 3, record.end());
    if (is(record, "stack", 3) || (with_sites && is(record, "site", 5))) {
      places.push_back(record[2]);
    }
  }
  std::map<std::string, int> lines;
  if (places.empty()) return lines;
  auto const found = find_lines(places);
  for (std::size_t i = 0; i < places.size(); ++i) {
    lines[places[i]] = found.at(i);
  }
  return lines;
}

Finding finding_of(Record const& record, std::map<std::string, int> const& lines,
                   std::string const& file_name) {
  Finding finding{printable(record[1].substr(0, 40)),
                  printable(record[2].substr(0, longest_message))};
  for (std::size_t place = 0; place + 3 < record.size() && place < 64; ++place) {
    auto const line = lines.at(record[place + 3]);
    if (finding.line == 0) finding.line = line;
    auto const mark = fmt::format("{{{}}}", place);
    auto const name =
        line > 0 ? fmt::format("{}:{}", file_name, line) : "a place outside your file";
    for (auto at = finding.message.find(mark); at != std::string::npos;
         at = finding.message.find(mark, at + name.size())) {
      finding.message.replace(at, mark.size(), name);
    }
  }
  return finding;
}

}  // namespace

Journal parse_journal(std::string_view bytes, std::string const& file_name,
                      FindLines const& find_lines, bool with_sites) {
  auto const records = records_of(bytes);
  auto const lines = lines_by_place(records, find_lines, with_sites);
  Journal journal;
  for (auto const& record : records) {
    if (is(record, "finding", 3) && journal.findings.size() < most_findings) {
      journal.findings.push_back(finding_of(record, lines, file_name));
    } else if (is(record, "unsupported", 2) && journal.unsupported.empty()) {
      journal.unsupported = printable(record[1].substr(0, longest_message));
    } else if (is(record, "abandoned", 1)) {
      journal.abandoned = true;
    } else if (is(record, "count", 3)) {
      journal.counts[record[1]] += number_of(record[2]);
    } else if (is(record, "kernel", 2)) {
      journal.kernels.push_back({printable(record[1]), counts_of(record, 2), {}});
    } else if (is(record, "site", 5) && with_sites && !journal.kernels.empty()) {
      std::istringstream lanes(record[4]);
      journal.kernels.back().sites.push_back({record[1],
                                              lines.at(record[2]),
                                              printable(record[3]),
                                              counts_of(record, 5),
                                              {std::istream_iterator<std::int64_t>(lanes), {}}});
    } else if (is(record, "stack", 3)) {
      bool const in_mpi = record[1] == "strict" || record[2].find("libmpi") != std::string::npos;
      journal.stacks.push_back({record[1], lines.at(record[2]), in_mpi});
    }
  }
  return journal;
}

}  // namespace lockstep::session
