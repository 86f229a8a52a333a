#include "classroom/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "classroom/counted_marks.hpp"
#include "formats/timestamp.hpp"
#include "grader/marks.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

Student& student_named(std::vector<Student>& students, Override const& row) {
  std::vector<std::string> ids;
  for (auto& student : students) {
    auto const& id = ids.emplace_back(student.submission.id);
    if (row.student == id || row.student == "'" + id) return student;
  }
  throw InputError(printable(fmt::format(
      R"({}: nobody with the id "{}" handed anything in. Did you mean "{}"? grades.csv has the ids.)",
      row.where, row.student, nearest_name(row.student, ids))));
}

void apply_override(Override const& row, Override& decided) {
  if ((row.score && decided.score) || (!row.file.empty() && !decided.file.empty()) ||
      (row.submitted && decided.submitted)) {
    throw InputError(
        fmt::format("{} and {} decide the same thing. Delete one.", decided.where, row.where));
  }
  decided.where = row.where;
  if (row.score) decided.score = row.score;
  if (row.score) decided.reason = row.reason;
  if (row.submitted) decided.submitted = row.submitted;
  if (!row.file.empty()) decided.file = row.file;
}

void hold(Paper& paper, Standing standing, std::vector<std::string> const& reasons) {
  paper.standing = standing;
  paper.score.reset();
  paper.remarks.insert(paper.remarks.end(), reasons.begin(), reasons.end());
}

void score_result(Paper& paper, Terms const& terms) {
  auto const& lab = paper.task->lab;
  if (!paper.choice.doubt.empty()) return hold(paper, Standing::review, {paper.choice.doubt});
  if (!paper.choice.answer) {
    paper.result = grader::award_nothing(
        lab,
        {.kind = "missing", .message = "No answer was found.", .file = lab.answer().filename()});
    paper.standing = Standing::missing;
    paper.score = 0;
    paper.remarks = {fmt::format("No file named {}.cpp was handed in.", lab.name)};
    return;
  }
  auto const [earned, undecided] = tally(paper.result.value(), lab, terms);
  paper.standing = Standing::graded;
  paper.score = earned;
  if (!undecided.empty()) {
    hold(paper, paper.result->has_error() ? Standing::error : Standing::review, undecided);
  }
}

void penalise(Paper& paper, submissions::Submission const& who,
              course_file::CourseFile const& syllabus) {
  if (paper.standing != Standing::graded) return;
  auto const submitted =
      paper.by_hand.submitted ? paper.by_hand.submitted : parse_timestamp(who.time);
  if (submitted) {
    auto const penalty = syllabus.penalty(*paper.task, {who.id, who.email}, *submitted);
    if (!penalty.reason.empty()) paper.remarks.push_back(penalty.reason);
    *paper.score *= penalty.share_kept;
  } else if (syllabus.penalises(*paper.task) && *paper.score > 0 &&
             (who.marked_late || !who.time.empty())) {
    hold(
        paper, Standing::review,
        {fmt::format(
            "It earns {:g} before any late penalty, which needs the time that it was handed in. {}",
            *paper.score,
            who.marked_late ? "Canvas says only that it was late."
                            : '"' + printable(who.time) + "\" was not understood.")});
  } else if (who.marked_late) {
    paper.remarks.emplace_back("Canvas marks it late. No penalty was taken here.");
  }
}

}  // namespace

std::string name_of(Standing standing) {
  constexpr std::array names{"graded", "missing", "review", "error"};
  return names.at(static_cast<std::size_t>(standing));
}

std::optional<double> Student::total() const {
  double sum = 0;
  for (auto const& paper : papers) {
    if (!paper.score && paper.task->weight > 0) return {};
    sum += paper.task->weight * paper.score.value_or(0);
  }
  return sum;
}

double Student::max_total() const {
  double sum = 0;
  for (auto const& paper : papers) {
    sum += paper.task->weight * paper.max_score;
  }
  return sum;
}

std::string Student::file_name() const {
  auto name = submission.id.substr(0, 64);
  for (auto& letter : name) {
    bool const inner =
        &letter != name.data() && std::string_view("-.@").find(letter) != std::string::npos;
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && !inner) letter = '_';
  }
  return name == submission.id && !name.empty() ? name
                                                : name + "-" + digest(submission.id).substr(0, 12);
}

std::vector<Student> call_roll(std::vector<submissions::Submission> submissions,
                               course_file::CourseFile const& syllabus,
                               std::vector<Override> const& overrides) {
  std::vector<Student> students;
  for (auto& submission : submissions) {
    auto& student = students.emplace_back(Student{std::move(submission)});
    for (auto const& task : syllabus.tasks) {
      student.papers.push_back({&task});
    }
  }
  for (auto const& row : overrides) {
    for (auto& paper : student_named(students, row).papers) {
      if (row.lab.empty() || row.lab == paper.task->lab.name) apply_override(row, paper.by_hand);
    }
  }
  for (auto& student : students) {
    for (auto& paper : student.papers) {
      auto const& lab = paper.task->lab;
      paper.choice = submissions::choose_answer(student.submission, lab.name,
                                                read_file(lab.starter()), paper.by_hand.file);
    }
  }
  return students;
}

void settle(Student& student, course_file::CourseFile const& syllabus, Terms const& terms) {
  for (auto& paper : student.papers) {
    paper.remarks.clear();
    paper.max_score = most_marks(paper.task->lab, terms);
    score_result(paper, terms);
    penalise(paper, student.submission, syllabus);
    if (!paper.by_hand.score) continue;
    paper.remarks.push_back(fmt::format(
        "Set by hand{}: {}", paper.score ? fmt::format(", in place of {:g}", *paper.score) : "",
        paper.by_hand.reason));
    paper.standing = Standing::graded;
    paper.score = paper.by_hand.score;
  }
}

void check_overrides(std::vector<Student> const& students, Terms const& terms) {
  for (auto const& student : students) {
    for (auto const& paper : student.papers) {
      auto const most = most_marks(paper.task->lab, terms);
      if (paper.by_hand.score.value_or(0) <= most) continue;
      throw InputError(fmt::format("{}: {} is out of {} here, so the score cannot be {:g}.",
                                   paper.by_hand.where, paper.task->lab.name, most,
                                   *paper.by_hand.score));
    }
  }
}

}  // namespace lockstep::classroom
