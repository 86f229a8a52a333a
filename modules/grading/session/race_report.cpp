#include "session/race_report.hpp"

#include <fmt/core.h>

#include "support/text.hpp"

namespace lockstep::session {

std::optional<RaceReport> read_race_report(std::string_view output, std::string const& program) {
  constexpr std::size_t longest_report = 100'000;
  auto const warning = output.find("WARNING: ThreadSanitizer: data race");
  if (warning == std::string_view::npos) return std::nullopt;
  RaceReport report{.start = std::min(warning, output.rfind("==================\n", warning)),
                    .later = {},
                    .earlier = {}};

  // Each access is a heading, such as "Previous write of size 8 at ...", its frames and a blank
  // line.
  auto const frame_mark = "(" + program + "+0x";
  RacingAccess* access = nullptr;
  for (auto const& line : split_lines(output.substr(warning, longest_report))) {
    auto const words = lower_case(line);
    bool const writes = words.find(" write of size ") != std::string::npos;
    if (writes || words.find(" read of size ") != std::string::npos) {
      access = words.find("previous") == std::string::npos ? &report.later : &report.earlier;
      access->writes = writes;
    } else if (line.empty() && access == &report.earlier) {
      break;
    } else if (auto const mark = line.find(frame_mark); access && mark != std::string::npos) {
      auto const digits = mark + frame_mark.size();
      access->place += "+" + line.substr(digits, line.find(')', digits) - digits) + " ";
    }
  }
  return report;
}

Finding explain(RaceReport const& report, std::string const& source_name) {
  auto const describe = [&](RacingAccess const& access) {
    return fmt::format(
        "{} it {}", access.writes ? "writes" : "reads",
        access.line > 0 ? fmt::format("at {}:{}", source_name, access.line) : "outside your file");
  };
  return {.kind = "race",
          .message = fmt::format("ThreadSanitizer found a data race on one location: a thread {}, "
                                 "another {}, and nothing orders the two.",
                                 describe(report.later), describe(report.earlier)),
          .line = report.later.line > 0 ? report.later.line : report.earlier.line,
          .cause =
              "a variable declared outside the parallel loop is shared, or a thread's result or "
              "argument is used while it still runs. Give each thread its own, and join it first"};
}

}  // namespace lockstep::session
