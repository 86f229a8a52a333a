// Five questions about a student's own files, for a short oral or written test.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "assessment/code_questions.hpp"
#include "grader/grader.hpp"

namespace lockstep::assessment {

struct LabAnswer {
  course::Lab lab;
  std::string text;
};

struct Heading {
  std::string course;
  std::string student;  // It also decides which questions are drawn.
};

struct QuestionSheet {
  std::vector<Question> questions;  // Fewer than five if the files offer too few.
  std::string paper;                // Pages of HTML.
  std::string scheme;
};

// Runs a text as an answer on the model GPU, in every case, and keeps the counts of each line.
using ModelRunner = std::function<grader::Attempt(course::Lab const&, std::string const& text)>;

// Throws Fault if the grader fails.
QuestionSheet question_sheet(Heading const& heading, std::vector<LabAnswer> const& answers,
                             ModelRunner const& run_on_model);

}  // namespace lockstep::assessment
