// A printed exam: one short question of each topic's quiz, then the long ones of exams/TOPIC.toml.
#pragma once

#include <string>
#include <vector>

#include "quiz/questions.hpp"

namespace lockstep::quiz {

struct Exam {
  std::string paper;  // Pages of HTML.
  std::string scheme;
  int marks = 0;
};

// Versions with one seed ask the same questions, with other numbers and another order of options.
Exam set_exam(std::filesystem::path const& course_root, std::vector<Topic> const& topics, int seed,
              char version);

}  // namespace lockstep::quiz
