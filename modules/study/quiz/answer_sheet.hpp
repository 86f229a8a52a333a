// A student's answers to one quiz: the file quiz-TOPIC.txt.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "quiz/questions.hpp"

namespace lockstep::quiz {

struct Sheet {
  int seed = 0;
  std::map<std::string, std::string> answers{};  // By the question's id.

  std::string answer_to(Question const& question) const;
  int score(std::vector<Question> const& questions) const;

  // "3 of 8", or for a withheld quiz "3 of 8 answered".
  std::string summary(std::vector<Question> const& questions) const;
};

std::string sheet_name(std::string const& topic);

// Also as platforms and browsers rename it: "Quiz-simt (2).txt".
bool is_sheet_for(std::string const& file_name, std::string const& topic);

// With the questions as comments, so that it can be filled in with an editor.
std::string sheet_text(Topic const& topic, Sheet const& sheet);

// These throw InputError. `name` is what messages call the file.
Sheet parse_sheet(std::string const& name, std::string const& bytes);
int parse_seed(std::string const& text);
Sheet read_sheet(std::filesystem::path const& file);

// Anywhere under the folder. Empty if there is none. Throws InputError for two that differ.
std::filesystem::path find_sheet(std::filesystem::path const& folder, std::string const& topic);

}  // namespace lockstep::quiz
