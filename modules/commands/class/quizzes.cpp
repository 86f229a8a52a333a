// lab class --quiz. Its files have names of their own, so that it can share a folder with the labs'
// marks.
#include <fmt/core.h>

#include "class/request.hpp"
#include "class_report/class_report.hpp"
#include "formats/csv.hpp"
#include "quiz/answer_sheet.hpp"
#include "quiz/questions.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::class_command {
namespace {

using submissions::Choice;

Choice sheet_in(submissions::Submission const& submission, std::string const& topic) {
  if (!submission.refusal.empty())
    return {.doubt = "The submission was refused: " + submission.refusal};
  Choice found;
  for (auto const& file : submission.files) {
    if (!quiz::is_sheet_for(file.name(), topic)) {
      if (lower_case(file.name()).find(topic) == std::string::npos || found.answer) continue;
      found = {.doubt = file.path + " may be the answers.", .is_weak = true};
    } else if (!file.problem.empty()) {
      return {.doubt = file.path + " was not read: " + file.problem};
    } else if (found.answer && found.answer->text != file.text) {
      return {.doubt = found.answer->path + " and " + file.path + " could each be the answers."};
    } else {
      found = {.answer = file, .sha256 = digest(file.text)};
    }
  }
  return found;
}

// None if nothing was handed in. Throws InputError for what a person must settle.
std::optional<int> score_of(classroom::Person const& person, classroom::Record const& record,
                            quiz::Topic const& topic, course_file::CourseFile const& plan) {
  auto const choice =
      classroom::History(record, person.uploads, plan.time_zone)
          .latest([&](auto const& submission) { return sheet_in(submission, topic.name); })
          .choice;
  if (!person.doubt.empty() || !choice.doubt.empty()) throw InputError(person.doubt + choice.doubt);
  if (!choice.answer) return {};
  auto const sheet = quiz::parse_sheet(choice.answer->path, choice.answer->text);
  if (contains(plan.quizzes, topic.name) && !quiz::is_withheld_seed(sheet.seed)) {
    throw InputError("It was drawn from a copy of the quiz that has the answers.");
  }
  return sheet.score(quiz::draw_questions(topic, sheet.seed));
}

}  // namespace

int grade_quizzes(course::Course const& course, Request const& request) {
  auto const topics = quiz::read_topics(course.root, request.quizzes);
  auto const plan = course_file::read_course_file(course, request.course_file, {});
  Texts stems, for_practice, doubts, notices;
  for (auto const& topic : topics) {
    quiz::draw_questions(topic, 0);  // A broken quiz stops the run, and is blamed on no student.
    stems.push_back("quiz-" + topic.name);
    if (!contains(plan.quizzes, topic.name)) for_practice.push_back(topic.name);
  }
  classroom::notice(notices,
                    "The handout has the answers of these quizzes, because the course file does "
                    "not list them under quizzes",
                    for_practice);
  check_out_folder(request);
  classroom::Record record;
  read_sheets(request, "quiz-gradebook.csv", record);
  classroom::Sheets const sheets(record);
  add_downloads(record, sheets, request.downloads, stems, plan.time_zone, false, notices);
  classroom::People const people(record, sheets, notices);

  std::map<std::string, std::string> rows;
  std::vector<gradebook::Grade> grades;
  for (auto const& person : people.all()) {
    double total = 0;
    double most = 0;
    bool settled = true;
    for (auto const& topic : topics) {
      auto const out_of = topic.questions.keys().size();
      most += static_cast<double>(out_of);
      auto cells = fmt::format(",{},review", out_of);
      try {
        auto const score = score_of(person, record, topic, plan);
        total += score.value_or(0);
        cells = fmt::format("{},{},{}", score.value_or(0), out_of, score ? "graded" : "missing");
      } catch (InputError const& doubt) {
        settled = false;
        doubts.push_back(fmt::format("review {}, {}: {}", person.who.id, topic.name, doubt.what()));
      }
      rows[person.who.id] +=
          fmt::format("{},{},{}\n", csv::text_cell(person.who.id), topic.name, cells);
    }
    if (!person.uploads.empty())
      grades.push_back({person.listed_as, settled ? std::optional(total / most) : std::nullopt});
  }

  class_report::Files files{{"quiz-grades.csv", "student,quiz,score,max_score,status\n"}};
  for (auto const& [id, text] : rows) {
    files["quiz-grades.csv"] += text;
  }
  if (sheets.gradebook)
    files["quiz-gradebook.csv"] =
        class_report::filled_gradebook(*sheets.gradebook, grades, notices);
  make_out_folder(request);
  fs::path const out = request.out;
  FileLock const lock(out / ".lock");
  class_report::write_together(files, out);
  notices.insert(notices.begin(), doubts.begin(), doubts.end());
  notices.push_back(fmt::format("Students: {}. Their marks are in {}.", people.all().size(),
                                display_path(out / "quiz-grades.csv")));
  fmt::print("{}\n", printable(join(notices, "\n")));
  return exit_passed;
}

}  // namespace lockstep::class_command
