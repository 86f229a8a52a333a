#include "quiz/answer_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::quiz {

std::string Sheet::answer_to(Question const& question) const {
  return answers.contains(question.id) ? answers.at(question.id) : "";
}

int Sheet::score(std::vector<Question> const& questions) const {
  return static_cast<int>(std::ranges::count_if(questions, [&](Question const& question) {
    return judge(question, answer_to(question)) == Verdict::right;
  }));
}

std::string Sheet::summary(std::vector<Question> const& questions) const {
  if (!questions.at(0).withheld) return fmt::format("{} of {}", score(questions), questions.size());
  auto const answered = std::ranges::count_if(questions, [&](Question const& question) {
    return judge(question, answer_to(question)) == Verdict::unmarked;
  });
  return fmt::format("{} of {} answered", answered, questions.size());
}

std::string sheet_name(std::string const& topic) { return "quiz-" + topic + ".txt"; }

bool is_sheet_for(std::string const& file_name, std::string const& topic) {
  auto const name = lower_case(file_name);
  auto const stem = "quiz-" + topic;
  return name.starts_with(stem) && name.ends_with(".txt") &&
         std::string_view(".-( ").find(name[stem.size()]) != std::string_view::npos;
}

std::string sheet_text(Topic const& topic, Sheet const& sheet) {
  auto text = fmt::format(
      "# Quiz on lecture {}: {}\n# Write each answer after its colon, and keep the seed as it is.\n"
      "# To check it: ./lab grade --quiz {}\nseed: {}\n",
      topic.lecture, topic.title, topic.name, sheet.seed);
  auto others = sheet.answers;
  for (auto const& question : draw_questions(topic, sheet.seed)) {
    text += "\n# " + join(split_lines(question.ask), "\n# ") + "\n";
    for (auto const& option : question.option_lines()) {
      text += "#   " + join(split_lines(option), "\n#   ") + "\n";
    }
    text += fmt::format("{}: {}\n", question.id, sheet.answer_to(question));
    others.erase(question.id);
  }
  for (auto const& [id, answer] : others) {
    text += fmt::format("\n# The quiz has no such question now.\n{}: {}\n", id, answer);
  }
  return text;
}

int parse_seed(std::string const& text) {
  bool const is_short = text.size() < 10 || (text.size() == 10 && text[0] == '1');
  if (text.empty() || !is_short || text.find_first_not_of("0123456789") < text.size()) {
    throw InputError("A seed is a whole number below 2000000000.");
  }
  return std::stoi(text);
}

Sheet parse_sheet(std::string const& name, std::string const& bytes) {
  auto const text = decode_text(bytes, name);
  if (text.starts_with("{\\rtf")) {
    throw InputError(name + " is not plain text. Save it as plain text, in UTF-8.");
  }
  Sheet sheet;
  int number = 0;
  for (auto const& whole : split_lines(text)) {
    ++number;
    auto const line = numbers::trimmed(whole.substr(0, whole.find('#')));
    auto const colon = line.find_first_of(":=");
    if (line.empty() || (colon == std::string::npos && sheet.answers.empty()))
      continue;  // A title.
    if (colon == std::string::npos) {
      throw InputError(
          fmt::format("{}:{}: put an answer after its question's colon, and start a note with #.",
                      name, number));
    }
    auto const id = lower_case(numbers::trimmed(line.substr(0, colon)));
    auto const answer = numbers::trimmed(line.substr(colon + 1));
    auto& kept = sheet.answers[id];
    if (!kept.empty() && !answer.empty() && kept != answer) {
      throw InputError(fmt::format("{}:{}: {} has two answers. Remove one.", name, number, id));
    }
    if (kept.empty()) kept = answer;
  }
  try {
    sheet.seed = parse_seed(sheet.answers["seed"]);
  } catch (InputError const&) {
    throw InputError(name +
                     " has lost its line \"seed: N\", which says what was asked. Put it back.");
  }
  sheet.answers.erase("seed");
  return sheet;
}

Sheet read_sheet(fs::path const& file) {
  return parse_sheet(display_path(file), read_file(file, 1 << 20));
}

fs::path find_sheet(fs::path const& folder, std::string const& topic) {
  fs::path found;
  std::error_code absent;
  for (auto const& entry : fs::recursive_directory_iterator(
           folder, fs::directory_options::skip_permission_denied, absent)) {
    bool const is_earlier_try = entry.path().parent_path().filename() == "copies";
    if (is_earlier_try || !is_sheet_for(entry.path().filename(), topic)) continue;
    if (!found.empty() && read_file(found) != read_file(entry)) {
      throw InputError(fmt::format("Both {} and {} answer the quiz {}. Remove one.",
                                   display_path(found), display_path(entry), topic));
    }
    found = entry;
  }
  return found;
}

}  // namespace lockstep::quiz
