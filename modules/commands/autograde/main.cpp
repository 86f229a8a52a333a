// The program that an exported package runs.
#include <fmt/core.h>

#include <algorithm>

#include "autograde/actions.hpp"
#include "autograde/gradescope.hpp"
#include "autograde/prairielearn.hpp"
#include "classroom/sandboxed_grader.hpp"
#include "support/error.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::autograde {
namespace {

struct Arguments {
  std::string platform;
  std::string course_file;
  std::string submission;
  std::string results;
  std::string metadata;

  // A student's own repository has every starter, and nothing to keep from them.
  bool in_own_repository() const { return platform == "actions"; }
};

std::vector<LabMark> find_answers(Arguments const& arguments,
                                  course_file::CourseFile const& assignment) {
  auto const labs = assignment.lab_names();
  auto const submission = submissions::read_submission(arguments.submission, labs);
  std::vector<LabMark> marks;
  for (auto const& task : assignment.tasks) {
    auto const starter = read_file(task.lab.starter());
    auto choice = submissions::choose_answer(submission, submissions::expected_for(task.lab, labs));
    if (arguments.in_own_repository() && choice.answer && choice.answer->text == starter)
      choice = {};
    marks.push_back({&task, choice});
  }
  return marks;
}

void grade(std::vector<LabMark>& marks, course::Course const& course,
           course_file::CourseFile answered, classroom::Terms& terms, Arguments const& arguments) {
  answered.tasks.clear();
  for (auto const& mark : marks) {
    if (mark.choice.answer) answered.tasks.push_back(*mark.task);
  }
  classroom::SandboxedGrader const grader(
      course, answered, terms.presets, terms.seed,
      {arguments.in_own_repository() ? "none" : "", {arguments.course_file, arguments.submission}});
  terms.kokkos = grader.kokkos();
  for (auto& mark : marks) {
    if (mark.choice.answer)
      mark.result = grader.check(mark.task->lab, mark.choice.answer->text, false);
    settle(mark, terms);
  }
}

// Nothing is written until every lab is graded, so a run that is stopped leaves no partial total.
int report(std::vector<LabMark>& marks, course_file::CourseFile const& assignment,
           classroom::Terms const& terms, Arguments const& arguments) {
  fs::path const folder = arguments.results;
  if (arguments.platform == "prairielearn") {
    write_file(folder / "results.json", prairielearn_results(marks.at(0), terms));
  } else if (arguments.platform == "gradescope") {
    auto const metadata = fs::exists(arguments.metadata) ? read_file(arguments.metadata) : "";
    auto const results = gradescope_results(marks, metadata, assignment, terms);
    if (!results) {
      fmt::print("Held for the course staff: no score is reported.\n\n{}", markdown_summary(marks));
      return exit_fell_short;
    }
    write_file(folder / "results.json", *results);
  } else {
    write_file(folder / "summary.md", markdown_summary(marks));
    write_file(folder / "results.json", results_json(marks));
    write_file(folder / "junit.xml", junit_xml(marks, terms));
  }
  auto const has_error = [](auto& mark) { return mark.status() == "error"; };
  if (std::ranges::any_of(marks, has_error)) throw Fault(markdown_summary(marks));
  auto const falls_short = [](auto& mark) {
    return mark.status() != "missing" && mark.final_score() != mark.max_score;
  };
  return arguments.in_own_repository() && std::ranges::any_of(marks, falls_short) ? exit_fell_short
                                                                                  : exit_passed;
}

int autograde(std::vector<std::string> words) {
  Arguments arguments;
  words.insert(words.begin(), "autograde");
  if (!Usage("", "Grade one submission. A package from ./lab export starts this program.")
           .program("autograde")
           .value("PLATFORM", arguments.platform,
                  "gradescope, prairielearn or actions; or prepare, which only builds",
                  Usage::required)
           .value("COURSE_FILE", arguments.course_file, "What is set", Usage::required)
           .value("SUBMISSION", arguments.submission, "The student's folder")
           .value("RESULTS", arguments.results, "The folder to write into")
           .value("METADATA", arguments.metadata, "Gradescope's submission_metadata.json")
           .parse(words)) {
    return exit_passed;
  }
  require_known("platform", arguments.platform,
                {"prepare", "gradescope", "prairielearn", "actions"});
  auto const course = course::Course::from_environment();
  auto const assignment = course_file::read_course_file(course, arguments.course_file, {});
  classroom::Terms terms{assignment.seed.value_or(course_file::draw_seed()), assignment.presets};
  if (arguments.platform == "prepare") {
    classroom::SandboxedGrader const built(course, assignment, terms.presets, terms.seed, {"none"});
    return exit_passed;
  }
  if (arguments.results.empty()) throw InputError("Name the SUBMISSION and RESULTS folders.");
  auto marks = find_answers(arguments, assignment);
  grade(marks, course, assignment, terms, arguments);
  return report(marks, assignment, terms, arguments);
}

}  // namespace
}  // namespace lockstep::autograde

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::autograde::autograde);
}
