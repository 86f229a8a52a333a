// The questions of quizzes/TOPIC.toml, as one seed draws them. docs/assessment.md has the format.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "calc/calc.hpp"
#include "toml/table.hpp"

namespace lockstep::quiz {

struct Topic {
  std::string name;
  std::string title;
  int lecture = 0;
  TomlTable questions;
  bool withheld = false;  // A student's copy of a quiz that counts. It has no answers.
};

// A withheld quiz adds this to its seed. Such a seed orders the options by their text alone, so
// that the order is the same in the instructor's copy and says nothing of which is right.
constexpr int first_withheld_seed = 1'000'000'000;
constexpr bool is_withheld_seed(int seed) { return seed >= first_withheld_seed; }

// The named topics, or with no names or "all" every one, in the order of the lectures.
std::vector<Topic> read_topics(std::filesystem::path const& course_root,
                               std::vector<std::string> const& names = {});

// A question's drawn numbers, and what its calculator makes of them.
struct Draw {
  std::map<std::string, std::string> inputs;
  calc::Working working;
  std::string command;  // The `lab calc` that works it out.

  // Replaces {name} by that input or result, and {name%} by it as a percentage.
  std::string fill(std::string text) const;
};

// `salt` decides the numbers, and gives the same ones on every machine.
Draw draw_numbers(TomlTable const& question, std::string const& salt);

struct Option {
  std::string text;
  std::string why;
  bool right = false;
};

struct Question {
  std::string id;
  std::string ask;
  std::vector<Option> options{};  // None in a numeric question, which has the rest.
  double value = 0;
  std::string unit{};  // "%" for a share.
  bool exact = false;  // Otherwise within 1%.
  Draw draw{};
  bool withheld = false;

  std::vector<std::string> option_lines() const;  // "a) ..."
  std::string answer() const;
  std::vector<std::string> explanation() const;
};

// Each depends on the seed and its own id alone, so adding a question changes no other.
// Throws InputError.
std::vector<Question> draw_questions(Topic const& topic, int seed);

enum class Verdict {
  blank,
  unreadable,
  wrong,
  right,
  unmarked
};  // The last is for a withheld question.
Verdict judge(Question const& question, std::string const& typed);

}  // namespace lockstep::quiz
