#include "class/steps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/parallel.hpp"

namespace lockstep::class_command {

std::optional<int> send_to_cluster(course::Course const& course, cluster::Where const& where,
                                   course_file::CourseFile const& plan,
                                   std::vector<classroom::Student> const& students) {
  cluster::Work const timed{.timed = plan.timing, .presets = plan.presets};
  if (!cluster::must_leave(course, where, timed)) return {};
  // Kokkos is fetched and built here, since a compute node may be offline.
  grader::Grader const prepared(course, plan.labs(), {.presets = plan.presets});
  int answers = 0;
  for (auto const& student : students) {
    answers += static_cast<int>(std::ranges::count_if(
        student.answers, [](auto const& graded) { return graded.choice.answer.has_value(); }));
  }

  fmt::print(stderr, "Step 1 of 3: trying the solutions.\n");
  if (int const status = cluster::run_step(course, where, timed, "settle")) return status;
  fmt::print(stderr, "Step 2 of 3: checking the answers.\n");
  cluster::Work const untimed{.presets = plan.presets};
  if (int const status = cluster::run_step(course, where, untimed, "check", std::max(answers, 1))) {
    return status;
  }
  fmt::print(stderr, "Step 3 of 3: timing, and writing the report.\n");
  return cluster::run_step(course, where, timed, "report");
}

bool is_first(cluster::Step const& step) { return step.name == "settle"; }

bool take_early_step(cluster::Step const& step, classroom::Marking& marking,
                     std::vector<classroom::Student> const& students) {
  if (is_first(step)) marking.try_solutions(default_jobs());
  if (step.name == "check") marking.check_share(students, step.task, step.tasks, default_jobs());
  return step.name != "report";
}

}  // namespace lockstep::class_command
