#include "session/race_report.hpp"

#include "harness/catch.hpp"
#include "harness/seeded.hpp"

namespace {

using namespace lockstep;

constexpr char const* sample_report = R"(printed by the answer
==================
WARNING: ThreadSanitizer: data race (pid=71)
  Read of size 8 at 0x7b0800000020 by thread T2:
    #0 <null> <null> (driver+0xd4a21) (BuildId: 3f)
    #1 <null> <null> (libomp.so.5+0xd87c2) (BuildId: 9a)
    #2 <null> <null> (driver+0xd5000) (BuildId: 3f)

  Previous atomic write of size 8 at 0x7b0800000020 by main thread:
    #0 <null> <null> (driver+0xd4a3c) (BuildId: 3f)

  Location is heap block of size 32 at 0x7b0800000020 allocated by main thread:
    #0 <null> <null> (driver+0xd1111) (BuildId: 3f)
)";

TEST_CASE("A race report gives the frames of its two accesses, and no others") {
  auto report = session::read_race_report(sample_report, "driver").value();
  CHECK(std::string(sample_report, report.start) == "printed by the answer\n");
  CHECK(report.later.place == "+d4a21 +d5000 ");
  CHECK(report.earlier.place == "+d4a3c ");

  report.earlier.line = 12;
  auto const finding = session::explain(report, "sum.cpp");
  CHECK(finding.kind == "race");
  CHECK(finding.line == 12);
  CHECK(finding.message.find("reads it outside your file, another writes it at sum.cpp:12") !=
        std::string::npos);
}

TEST_CASE("Only the sanitizer's warning is a race, however its report is garbled") {
  constexpr std::string_view warning = "WARNING: ThreadSanitizer: data race";
  tests::Seeded seeded;
  for (int round = 0; round < 500; ++round) {
    auto const output = seeded.mixture(
        {warning, "FATAL: ThreadSanitizer: unexpected memory mapping", "==================\n", "\n",
         "  Write of size 4", "  Previous read of size 4", "(driver+0x", "1f", ")"},
        12);
    auto const report = session::read_race_report(output, "driver");
    REQUIRE(report.has_value() == (output.find(warning) != std::string::npos));
    if (report) REQUIRE(report->start <= output.find(warning));
  }
}

}  // namespace
