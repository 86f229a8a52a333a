#include "session/session.hpp"

#include <cmath>
#include <csignal>

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "journal/format.hpp"
#include "session/crash_report.hpp"
#include "session/journal_reader.hpp"
#include "support/text.hpp"

namespace {

using namespace lockstep;
using namespace std::literals;

session::Journal parse(std::string const& bytes) {
  auto const lines_are_lengths = [](std::vector<std::string> const& places) {
    std::vector<int> lines;
    for (auto const& place : places) {
      lines.push_back(static_cast<int>(place.size()));
    }
    return lines;
  };
  return session::parse_journal(bytes, "dot.cpp", lines_are_lengths, true);
}

std::string record(std::vector<std::string> fields) {
  fields.emplace_back(journal::end_of_record);
  return join(fields, "\0"sv) + '\0';
}

TEST_CASE("A finding names both of its lines, and a record that was cut short is dropped") {
  auto const cut = record({"count", "launches", "9"});
  auto const journal = parse(record({"finding", "race", "{0} and {1}", "abc", "abcde"}) +
                             record({"count", "launches", "2"}) + cut.substr(0, cut.size() - 2));
  CHECK(journal.findings.at(0).line == 3);
  CHECK(journal.findings.at(0).message == "dot.cpp:3 and dot.cpp:5");
  CHECK(journal.counts.at("launches") == 2);
}

TEST_CASE("Any journal gives finite counts and printable findings") {
  tests::Seeded random;
  std::vector<std::string> const names{"finding", "count", "kernel", "site", "stack", "other"};
  for (int round = 0; round < 300; ++round) {
    std::string bytes;
    for (int records = 0; records < 6; ++records) {
      std::vector fields{names[random.below(names.size())]};
      for (auto more = random.below(7); more > 0; --more) {
        fields.push_back(random.mixture({"{0}", "{9}", "nan", "1e999", "3", "\x1b", "\xff"}, 2));
      }
      bytes += record(fields);
    }
    auto const journal = parse(bytes);
    for (auto const& [name, value] : journal.counts) {
      CHECK(std::isfinite(value));
    }
    for (auto const& finding : journal.findings) {
      CHECK(finding.message == printable(finding.message));
    }
  }
}

TEST_CASE("A claimed time is held against the judge's clock") {
  CHECK(session::credible_seconds(0.0996, 0.1) == 0.0996);
  CHECK(session::credible_seconds(1e-6, 0.1) == Approx(0.099));
  for (double const nonsense : {-1.0, 0.0, 5.0, std::nan("")}) {
    CHECK(session::credible_seconds(nonsense, 0.1) == 0.1);
  }
}

TEST_CASE("A driver's end is told apart by its evidence") {
  session::FailedCall stuck{{Ending::time_limit, 0, "", ""}, {.seconds = 5}, {{"where", 8, true}}};
  CHECK(session::explain(stuck).kind == "deadlock");
  stuck.stacks.push_back({"where", 12, false});
  CHECK(session::explain(stuck).kind == "timeout");
  CHECK(session::explain(stuck).line == 12);
  CHECK_THAT(session::explain({{Ending::signalled, SIGFPE, "", ""}, {}, {}}).message,
             ContainsSubstring("divided an integer by zero"));
}

}  // namespace
