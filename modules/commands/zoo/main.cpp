// `lab zoo`: tries each version of the zoo, and prints one table.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"
#include "toolchain/toolchain.hpp"
#include "zoo/trial.hpp"

namespace lockstep::zoo {
namespace {

using Words = std::vector<std::string>;

constexpr char const* row = "{:<15}{:>5}  {:<9}{}\n";

bool is_code(std::string const& line) {
  auto const start = line.find_first_not_of(" \t\r");
  return start != std::string::npos && line.compare(start, 2, "//") != 0;
}

std::string as_json(Version const& version, long lines, Trial const& trial) {
  return fmt::format(R"({{"version": {}, "lines": {}, "status": {}, "compiled": {}, "{}": {}}})",
                     json_string(version.name), lines, json_string(trial.status), trial.compiled,
                     trial.status == "pass" ? "place" : "reason", json_string(trial.detail));
}

int try_all(course::Course const& course, std::vector<Version> const& chosen, bool json) {
  if (!json) fmt::print(row, "Version", "Lines", "Result", "Where it ran, or why not");
  Words results;
  Words statuses;
  for (auto const& version : chosen) {
    std::fflush(stdout);
    auto const lines =
        std::ranges::count_if(split_lines(read_file(course.root / "zoo" / version.file)), is_code);
    auto const trial = try_version(course, version);
    results.push_back(as_json(version, lines, trial));
    statuses.push_back(trial.status);
    if (!json) fmt::print(row, version.name, lines, trial.status, trial.detail);
  }
  if (json) {
    fmt::print("{{\"format\": 1, \"versions\": [\n{}]}}\n", join(results, ",\n"));
  } else {
    fmt::print("\nThe sources are in {}. Start with its README.md.\n",
               display_path(course.root / "zoo"));
  }
  if (contains(statuses, "fail")) return exit_fell_short;
  return contains(statuses, "pass") ? exit_passed : exit_fault;
}

int zoo_command(Words const& words) {
  auto const course = course::Course::from_environment();
  auto chosen = versions(course);
  Words names;
  for (auto const& version : chosen) {
    names.push_back(version.name);
  }
  Words wanted;
  bool json = false;
  Usage usage("zoo", "Build and check one program in ten programming models.");
  usage.values("VERSION", wanted, "By default, all")
      .flag("--json", json, "Print JSON, and nothing else")
      .footer("The versions:\n  " + join(names, "\n  "));
  if (!usage.parse(words)) return exit_passed;
  for (auto const& name : wanted) {
    require_known("version", name, names);
  }
  if (!wanted.empty()) {
    std::erase_if(chosen, [&](Version const& version) { return !contains(wanted, version.name); });
  }
  return try_all(course, chosen, json);
}

}  // namespace
}  // namespace lockstep::zoo

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::zoo::zoo_command);
}
