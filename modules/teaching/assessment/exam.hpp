// A printed exam: a short question from each topic's quiz, the long ones of exams/TOPIC.toml, and
// mistakes to find.
#pragma once

#include <string>
#include <vector>

#include "assessment/mistakes.hpp"
#include "quiz/questions.hpp"

namespace lockstep::assessment {

struct ExamSettings {
  std::vector<quiz::Topic> topics;
  int seed = 0;
  std::string course_name{};
  int minutes = 0;  // 0: a minute and a half for each mark, rounded up to five minutes.
};

struct Exam {
  std::string paper;  // Pages of HTML.
  std::string scheme;
  int marks = 0;
};

// Versions with one seed ask the same questions, with other numbers and another order of options.
Exam set_exam(std::filesystem::path const& course_root, ExamSettings const& settings, char version,
              std::vector<Mistake> const& mistakes = {});

}  // namespace lockstep::assessment
