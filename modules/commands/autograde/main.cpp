// What an exported package runs:
//   autograde prepare COURSE_FILE
//   autograde gradescope|prairielearn|actions COURSE_FILE SUBMISSION RESULTS [METADATA]
#include <algorithm>

#include "autograde/formats.hpp"
#include "class_report/class_report.hpp"
#include "classroom/counted_marks.hpp"
#include "classroom/sandboxed_grader.hpp"
#include "support/error.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace lockstep::autograde {
namespace {

using classroom::Standing;
using classroom::Student;

bool any_stands(Student const& student, Standing standing) {
  return std::ranges::count(student.papers, standing, &classroom::Paper::standing) > 0;
}

// Called after each lab, so that a run that is cut short still leaves what it has.
void write_results(std::string const& platform, Student student,
                   course_file::CourseFile const& syllabus, classroom::Terms const& terms,
                   fs::path const& folder) {
  for (auto& paper : student.papers) {
    if (paper.choice.answer && !paper.result) {
      paper.choice = {.doubt =
                          "The grader ran out of time before this lab. Tell the course staff."};
    }
  }
  classroom::settle(student, syllabus, terms);
  if (platform == "gradescope") {
    write_file(folder / "results.json", gradescope_results(student, terms));
  } else if (platform == "prairielearn") {
    write_file(folder / "results.json", prairielearn_results(student, terms));
  } else {
    write_file(folder / "summary.md", markdown_summary(student));
    write_file(folder / "results.json", class_report::result_json(student));
    write_file(folder / "junit.xml", class_report::junit_xml(student, terms));
  }
}

Student student_at(fs::path const& folder, course_file::CourseFile const& syllabus,
                   bool skip_starters) {
  std::vector<std::string> labs;
  for (auto const& task : syllabus.tasks) {
    labs.push_back(task.lab.name);
  }
  auto student =
      classroom::call_roll({submissions::read_submission(folder, labs)}, syllabus, {}).at(0);
  student.submission.id = "submission";
  for (auto& paper : student.papers) {
    auto const& answer = paper.choice.answer;
    if (skip_starters && answer && answer->text == read_file(paper.task->lab.starter()))
      paper.choice = {};
  }
  return student;
}

int autograde(std::vector<std::string> const& words) {
  if (words.size() < 2 || words.size() < (words[0] == "prepare" ? 2 : 4)) {
    throw InputError("A package from ./lab export starts this program.");
  }
  auto const& platform = words[0];
  require_known("platform", platform, {"prepare", "gradescope", "prairielearn", "actions"});
  auto const course = course::Course::from_environment();
  auto syllabus = course_file::read_course_file(course, words[1], {});
  classroom::Terms terms{syllabus.seed.value_or(course_file::draw_seed()), syllabus.presets};
  if (platform == "prepare") {
    classroom::Examiner const built(course, syllabus, terms.presets, terms.seed, {"none"});
    return exit_passed;
  }

  // In a student's own repository there is nothing to keep from them.
  bool const own_repository = platform == "actions";
  fs::path const results = words[3];
  auto student = student_at(words[2], syllabus, own_repository);
  if (words.size() > 4 && fs::exists(words[4])) {
    read_gradescope_metadata(read_file(words[4]), student.submission, syllabus);
  }
  auto answered = syllabus;
  answered.tasks.clear();
  for (auto const& paper : student.papers) {
    if (paper.choice.answer) answered.tasks.push_back(*paper.task);
  }
  classroom::Examiner const examiner(course, answered, terms.presets, terms.seed,
                                     {own_repository ? "none" : "", {words[1], words[2]}});
  terms.kokkos = examiner.kokkos();
  write_results(platform, student, syllabus, terms, results);
  for (auto& paper : student.papers) {
    if (!paper.choice.answer) continue;
    paper.result = examiner.check(paper.task->lab, paper.choice.answer->text, false);
    write_results(platform, student, syllabus, terms, results);
  }

  classroom::settle(student, syllabus, terms);
  if (any_stands(student, Standing::error)) {
    // Gradescope has no blank mark, but with no result it says that the grader failed.
    if (platform == "gradescope") fs::remove(results / "results.json");
    throw Fault(markdown_summary(student));
  }
  auto const falls_short = [](auto& paper) {
    return paper.standing != Standing::missing && paper.score != paper.max_score;
  };
  return own_repository && std::ranges::any_of(student.papers, falls_short) ? exit_fell_short
                                                                            : exit_passed;
}

}  // namespace
}  // namespace lockstep::autograde

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::autograde::autograde);
}
