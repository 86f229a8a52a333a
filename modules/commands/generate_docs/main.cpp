// scripts/generate-docs: brings the generated files up to date, or checks that they are.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "generate_docs/generated.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace lockstep::docs {
namespace {

int generate_docs(std::vector<std::string> const& words) {
  bool check = false;
  CLI::App options("Write CMakePresets.json and the manual's tables from their data files.",
                   "scripts/generate-docs");
  options.add_flag("--check", check, "Change nothing, and fail if a file is out of date");
  try {
    options.parse(std::vector(words.rbegin(), words.rend()));
  } catch (CLI::ParseError const& error) {
    return options.exit(error) == 0 ? exit_passed : exit_bad_input;
  }

  auto const course = course::Course::from_environment();
  int status = exit_passed;
  for (auto const& [name, text] : generated_files(course)) {
    auto const file = course.root / name;
    if (fs::exists(file) && split_lines(read_text(file)) == split_lines(text)) continue;
    if (check) {
      fmt::print("{} is out of date. Edit its data file, and run scripts/generate-docs.\n", name);
      status = exit_fell_short;
    } else {
      write_file(file, text);
      fmt::print("Wrote {}\n", name);
    }
  }
  return status;
}

}  // namespace
}  // namespace lockstep::docs

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::docs::generate_docs);
}
