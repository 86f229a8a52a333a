// lab deadlines: the course's name, and when each lab is due. `./lab` shows the same.
#include <fmt/core.h>

#include <limits>
#include <map>

#include "course_file/course_file.hpp"
#include "formats/timestamp.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"
#include "terminal/style.hpp"

namespace lockstep::commands {
namespace {

constexpr auto never = std::numeric_limits<std::time_t>::max();

int show_deadlines(std::vector<std::string> const& words) {
  Usage usage("deadlines", "Show when each lab is due, and what it is worth.");
  if (!usage.parse(words)) return exit_passed;
  auto const course = course::Course::from_environment();
  if (!fs::exists(course.root / "course.toml")) {
    fmt::print("This course has no course.toml, so it has no deadlines.\n");
    return exit_passed;
  }
  auto const file = course_file::read_course_file(course, {}, {});
  std::map<std::time_t, std::vector<std::string>> by_deadline;
  for (auto const& task : file.tasks) {
    by_deadline[task.due.value_or(never)].push_back(
        fmt::format("{} (weight {:g})", task.lab.name, task.weight));
  }
  if (!file.name.empty()) fmt::print("{}\n", bold(printable(file.name)));
  for (auto const& [due, labs] : by_deadline) {
    auto const when = due == never ? "No deadline" : "Due " + timestamp_text(due, file.time_zone);
    fmt::print("{}", paragraph(fmt::format("  {:31}", when), join(labs, ", ")));
  }
  return exit_passed;
}

}  // namespace
}  // namespace lockstep::commands

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::commands::show_deadlines);
}
