// lab class --quiz: the marks of a class's answers to quizzes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quiz/questions.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::class_command {

struct QuizMarks {
  std::string csv;
  std::vector<std::optional<double>> shares;  // One a student. None while any is for review.
  std::vector<std::string> doubts;
};

QuizMarks mark_quizzes(std::vector<submissions::Submission> const& students,
                       std::vector<quiz::Topic> const& topics);

}  // namespace lockstep::class_command
