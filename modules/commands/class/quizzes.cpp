#include "class/quizzes.hpp"

#include <fmt/core.h>

#include "formats/csv.hpp"
#include "quiz/answer_sheet.hpp"
#include "support/error.hpp"

namespace lockstep::class_command {
namespace {

// None if nothing was handed in. Throws InputError for what a person must settle.
std::optional<int> score_of(submissions::Submission const& student, quiz::Topic const& topic) {
  if (!student.refusal.empty()) throw InputError("The submission was refused: " + student.refusal);
  submissions::File const* found = nullptr;
  for (auto const& file : student.files) {
    if (!quiz::is_sheet_for(file.path.substr(file.path.rfind('/') + 1), topic.name)) continue;
    if (!file.problem.empty()) throw InputError(file.path + " was not read: " + file.problem);
    if (found != nullptr && found->text != file.text) {
      throw InputError(found->path + " and " + file.path + " could each be the answers.");
    }
    found = &file;
  }
  if (found == nullptr) return {};
  auto const sheet = quiz::parse_sheet(found->path, found->text);
  return sheet.score(quiz::draw_questions(topic, sheet.seed));
}

}  // namespace

QuizMarks mark_quizzes(std::vector<submissions::Submission> const& students,
                       std::vector<quiz::Topic> const& topics) {
  for (auto const& topic : topics) {
    quiz::draw_questions(topic, 0);  // A broken quiz stops the run, and is blamed on no student.
  }
  QuizMarks marks{"student,quiz,score,max_score,status\n", {}, {}};
  for (auto const& student : students) {
    double total = 0;
    double most = 0;
    bool settled = true;
    for (auto const& topic : topics) {
      auto const out_of = topic.questions.keys().size();
      most += static_cast<double>(out_of);
      auto cells = fmt::format(",{},review", out_of);
      try {
        auto const score = score_of(student, topic);
        total += score.value_or(0);
        cells = fmt::format("{},{},{}", score.value_or(0), out_of, score ? "graded" : "missing");
      } catch (InputError const& doubt) {
        settled = false;
        marks.doubts.push_back(
            fmt::format("review {}, {}: {}", student.id, topic.name, doubt.what()));
      }
      marks.csv += fmt::format("{},{},{}\n", csv::text_cell(student.id), topic.name, cells);
    }
    marks.shares.push_back(settled ? std::optional(total / most) : std::nullopt);
  }
  return marks;
}

}  // namespace lockstep::class_command
