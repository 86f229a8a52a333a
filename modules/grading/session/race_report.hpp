// Reads ThreadSanitizer's report of a data race, printed without symbols.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "results/verdicts.hpp"

namespace lockstep::session {

struct RacingAccess {
  bool writes = false;
  std::string place;  // Its frames in the program, as SourceLines takes them.
  int line = 0;       // In the student's file, once that is known.
};

struct RaceReport {
  std::size_t start = 0;  // What comes before this in the output is the program's own.
  RacingAccess later;
  RacingAccess earlier;
};

// The first report in `output`. `program` is the name of the driver's file.
std::optional<RaceReport> read_race_report(std::string_view output, std::string const& program);

Finding explain(RaceReport const& report, std::string const& source_name);

}  // namespace lockstep::session
