// Runs a class as `lab class` does, but with known results in place of building and running
// answers.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "class_report/class_report.hpp"
#include "classroom/counted_marks.hpp"
#include "classroom/mark_history.hpp"
#include "formats/timestamp.hpp"
#include "grader/marks.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::tests {

// An answer that contains one of these words gets that result. Any other earns all 9 marks.
inline LabResult known_result(course::Lab const& lab, std::string const& text) {
  auto const says = [&](char const* word) { return text.find(word) != std::string::npos; };
  auto result = grader::award_nothing(lab, {"compile_error", "It does not compile."});
  if (says("broken")) return result;
  result.findings.clear();
  result.correct = true;
  for (auto& mark : result.marks) {
    bool const lost = says("unportable") && mark.part == "portable";  // 2 marks
    mark.status = mark.timed ? Status::not_run : (lost ? Status::fail : Status::pass);
  }
  if (says("unverified")) result.unverified = "the model GPU lacks it";
  if (says("suspicious")) result.review_reasons = {"It starts threads of its own."};
  return result;
}

struct ClassFolder {
  using Texts = std::vector<std::string>;

  ClassFolder() {
    static auto const labs = course::Course::from_environment().labs({"axpy", "dot"});
    plan.time_zone = "UTC";
    plan.tasks = {{labs.at(0)}, {labs.at(1)}};
    fs::create_directories(out());
  }

  fs::path out() const { return folder.path() / "out"; }
  void write(std::string const& name, std::string const& text) const {
    write_file(folder.path() / name, text);
  }
  void override_with(std::string const& rows) const { write("out/overrides.csv", rows); }

  void penalise_after(std::string const& due) {
    plan.late.percent_a_day = 10;
    for (auto& task : plan.tasks) {
      task.due = parse_timestamp(due, plan.time_zone);
    }
  }

  // A sheet that is set is given to the next run alone.
  void grade(Texts downloads) {
    record = classroom::read_record(out());
    bool const has_sheet = !roster.empty() || !gradebook.empty();
    if (!roster.empty()) record.roster = {"roster.csv", std::exchange(roster, "")};
    if (!gradebook.empty())
      record.gradebook = {"book.csv", std::exchange(gradebook, ""), "Grade", 18};
    classroom::Sheets const sheets(record);
    for (auto& download : downloads) {
      download = folder.path() / download;
    }
    notices.clear();
    add_downloads(record, sheets, downloads, plan.lab_names(), plan.time_zone, has_sheet, notices);
    if (unfreeze) classroom::unfreeze(record);
    students = students_of(
        record, sheets, plan,
        classroom::read_overrides(out() / "overrides.csv", {"axpy", "dot", "scan"}, plan.time_zone),
        out(), notices);
    check_overrides(students, terms);
    for (auto& student : students) {
      for (auto& graded : student.answers) {
        if (graded.choice.answer)
          graded.result = known_result(graded.task->lab, graded.choice.answer->text);
      }
      settle(student, plan, terms);
    }
    changes = record_marks(record, students, freeze, "now", notices);
    if (sheets.gradebook)
      filled = class_report::filled_gradebook(*sheets.gradebook, class_report::grades_of(students),
                                              notices);
    write_file(out() / "record.json", store_record(record, out()));
  }

  // Such as "a: 9 review; b: 6 missing; ".
  std::string marks(Texts const& downloads) {
    grade(downloads);
    std::string text;
    for (auto const& student : students) {
      text += student.who.id + ":";
      for (auto const& graded : student.answers) {
        text +=
            " " + (graded.status == classroom::GradeStatus::graded ? csv::number_text(*graded.score)
                                                                   : name_of(graded.status));
      }
      text += "; ";
    }
    return text;
  }

  class_report::Report report() const { return {plan, terms, students, notices, changes}; }
  std::string said() const { return join(notices, "\n"); }

  TemporaryFolder folder;
  course_file::CourseFile plan;
  classroom::Terms terms{17, {"openmp", "model"}};
  std::string roster, gradebook, filled;
  bool freeze = false;
  bool unfreeze = false;

  classroom::Record record;
  std::vector<classroom::Student> students;
  std::vector<classroom::Change> changes;
  classroom::Notices notices;
};

}  // namespace lockstep::tests
