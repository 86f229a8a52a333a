// What several commands work out from the same arguments.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "lab/commands.hpp"
#include "progress/progress.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lockstep::commands {

course::Lab chosen_lab(Course const& course, Arguments const& arguments) {
  if (!arguments.lab.empty()) return course.lab(arguments.lab);
  if (arguments.file) {
    auto const name = lower_case(fs::path(*arguments.file).stem().string());
    if (contains(course.lab_names(), name)) return course.lab(name);
    throw InputError(fmt::format("Name the lab that this file answers: ./lab check LAB --file {}",
                                 shell_word(*arguments.file)));
  }
  auto const current = progress::Progress(course).current(course.labs());
  if (!current) throw InputError("Name a lab. ./lab list shows them all.");
  return *current;
}

fs::path chosen_file(Course const& course, course::Lab const& lab, Arguments const& arguments) {
  if (arguments.file) return *arguments.file;
  if (arguments.solutions && !fs::exists(course.solution(lab))) {
    throw InputError(
        fmt::format("This copy of the course has no solution to {}. Leave out "
                    "--solutions to check your own answer.",
                    lab.name));
  }
  if (!arguments.solutions && !fs::exists(lab.answer())) {
    throw InputError(fmt::format("{} is missing. ./lab reset {} brings back the starter.",
                                 display_path(lab.answer()), lab.name));
  }
  return arguments.solutions ? course.solution(lab) : lab.answer();
}

Options grading_options(Course const& course, Arguments const& arguments) {
  // A new seed each time finds more mistakes. It is short, because a failure has it typed again.
  return {.presets = arguments.presets,
          .seed = arguments.seed.value_or(1 + std::random_device()() % 9999),
          .only_case = arguments.only_case,
          .jobs = default_jobs(),
          .pictures = course.build / "pictures",
          .judge_input = arguments.judge_input};
}

cluster::Work work_of(std::vector<course::Lab> const& labs, Arguments const& arguments) {
  auto const is_timed = [&](course::Target const& target) {
    auto const is_wanted = [&](std::string const& preset) {
      return arguments.presets.empty() || contains(arguments.presets, preset);
    };
    return target.timed && std::ranges::any_of(target.presets, is_wanted) &&
           (arguments.only_case.empty() || arguments.only_case == target.name);
  };
  cluster::Work work{.presets = arguments.presets};
  for (auto const& lab : labs) {
    work.mpi |= lab.uses_mpi();
    work.timed |= !arguments.no_timing && std::ranges::any_of(lab.efficient, is_timed);
  }
  return work;
}

std::string how_to_start(course::Lab const& lab) {
  return fmt::format("  Read:  {}\n  Edit:  {}\n  Check: ./lab check {}\n",
                     display_path(lab.folder / "README.md"), display_path(lab.answer()), lab.name);
}

}  // namespace lockstep::commands
