#include "performance/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/markdown.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "toml/table.hpp"
#include "toml/writer.hpp"

namespace lockstep::performance {
namespace {

constexpr auto file_comment =
    "# The benchmarks' results, as `./lab bench --record` writes them. The tables of "
    "performance.md, the\n# slides and a student's report are made from this file. Each figure is "
    "the text that they show.\n\n";

struct Field {
  char const* key;
  std::string Record::*member;
  bool optional = false;
};

constexpr std::array fields{Field{"machine", &Record::machine},
                            Field{"kokkos", &Record::kokkos},
                            Field{"kernel", &Record::kernel},
                            Field{"input", &Record::input},
                            Field{"peer", &Record::peer},
                            Field{"floor", &Record::floor},
                            Field{"ratio", &Record::ratio},
                            Field{"verdict", &Record::verdict, true},
                            Field{"quartiles", &Record::quartiles},
                            Field{"rate", &Record::rate},
                            Field{"share_of_roof", &Record::share_of_roof, true}};

Record read_record(TomlTable const& entry) {
  Record record;
  std::vector<std::string> keys;
  for (auto const& [key, member, optional] : fields) {
    if (!optional || entry.has(key)) record.*member = entry.text(key);
    keys.emplace_back(key);
  }
  entry.allow_only(keys);
  return record;
}

std::string file_text(std::vector<Record> const& records) {
  TomlWriter writer;
  for (auto const& record : records) {
    writer.array_table({"result"});
    for (auto const& [key, member, optional] : fields) {
      if (!optional || !(record.*member).empty()) writer.set(key, record.*member);
    }
  }
  return file_comment + writer.text();
}

std::string heading_of(Record const& record) {
  return fmt::format("{}, with Kokkos {}", record.machine, record.kokkos);
}

std::string table_under(std::string const& heading, std::vector<Record> const& records) {
  std::vector<markdown::Row> rows;
  for (auto const& record : records) {
    if (heading_of(record) != heading) continue;
    rows.push_back({markdown::code(record.kernel), record.input, record.peer, record.floor,
                    record.ratio + (record.verdict.empty() ? "" : ", " + record.verdict),
                    record.quartiles, record.rate, record.share_of_roof});
  }
  return fmt::format("### {}\n\n{}", heading,
                     markdown::table({"Kernel", "Input", "Peer", "Floor", "Ratio", "Quartiles",
                                      "Ours", "Share of the roof"},
                                     rows));
}

}  // namespace

std::vector<Record> read_records(fs::path const& course_root) {
  if (!fs::exists(course_root / records_file)) return {};
  auto const file = TomlTable::read(course_root / records_file);
  file.allow_only({"result"});
  std::vector<Record> records;
  std::ranges::transform(file.tables("result"), std::back_inserter(records), read_record);
  return records;
}

std::string page_with(fs::path const& course_root, std::vector<Record> const& records) {
  std::vector<std::string> headings;
  std::vector<std::string> tables;
  for (auto const& record : records) {
    if (contains(headings, heading_of(record))) continue;
    headings.push_back(heading_of(record));
    tables.push_back(table_under(headings.back(), records));
  }
  return markdown::with_generated(read_text(course_root / records_page), "results",
                                  join(tables, "\n"), records_page);
}

void save_records(fs::path const& course_root, std::vector<Record> const& fresh) {
  auto records = read_records(course_root);
  for (auto const& record : fresh) {
    auto const stale = std::ranges::find_if(records, [&](Record const& old) {
      return heading_of(old) == heading_of(record) && old.kernel == record.kernel &&
             old.input == record.input;
    });
    if (stale == records.end()) {
      records.push_back(record);
    } else {
      *stale = record;
    }
  }
  write_file(course_root / records_file, file_text(records));
  write_file(course_root / records_page, page_with(course_root, records));
}

}  // namespace lockstep::performance
