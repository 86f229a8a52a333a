#include "quiz/questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::quiz {
namespace {

char letter(std::size_t place) { return static_cast<char>('a' + place); }

// The keys are digests.
std::vector<Option> in_order(std::map<std::string, Option> const& shuffled) {
  std::vector<Option> options;
  options.reserve(shuffled.size());
  for (auto const& [place, option] : shuffled) {
    options.push_back(option);
  }
  return options;
}

std::vector<Option> draw_options(TomlTable const& table, std::string const& salt, bool by_text) {
  table.allow_only({"ask", "right", "wrong_1", "wrong_2", "wrong_3", "wrong_4"});
  if (!table.has("right")) table.reject("right", "is needed, or else a calculator");
  std::map<std::string, Option> shuffled;
  for (auto const& key : table.keys()) {
    if (key == "ask") continue;
    auto const pair = table.texts(key);
    if (pair.size() != 2)
      table.reject(key, R"(must be ["the option", "why it is right or wrong"])");
    shuffled[digest(salt + (by_text ? pair[0] : key))] = {pair[0], pair[1], key == "right"};
  }
  return in_order(shuffled);
}

std::map<std::string, std::string> draw_inputs(TomlTable const& table, std::string const& salt) {
  std::map<std::string, std::string> inputs;
  for (auto const& name : table.keys()) {
    std::istringstream listed(table.text(name));
    std::vector<std::string> choices;
    for (std::string word; listed >> word;) {
      if (numbers::readings(word).size() != 1) table.reject(name, "must be numbers between spaces");
      choices.push_back(word);
    }
    if (choices.empty()) table.reject(name, "needs a number");
    inputs[name] =
        choices[std::stoul(digest(salt + name).substr(0, 7), nullptr, 16) % choices.size()];
  }
  return inputs;
}

Question draw_withheld(std::string const& id, TomlTable const& table, std::string const& salt) {
  table.allow_only({"ask", "options", "draw", "unit"});
  Draw draw;
  if (table.has("draw")) draw.inputs = draw_inputs(table.table("draw"), salt);
  std::map<std::string, Option> shuffled;
  for (auto const& text : table.texts("options")) {
    shuffled[digest(salt + text)].text = text;
  }
  return {.id = id,
          .ask = draw.fill(table.text("ask")),
          .options = in_order(shuffled),
          .unit = table.text("unit", ""),
          .withheld = true};
}

Question draw_question(std::string const& id, TomlTable const& table, std::string const& salt,
                       bool by_text) {
  if (id == "seed" || id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") < id.size()) {
    table.reject("ask", "needs a name of small letters, digits and _, other than seed");
  }
  if (!table.has("calculator")) return {id, table.text("ask"), draw_options(table, salt, by_text)};
  table.allow_only({"ask", "calculator", "draw", "result", "unit", "exact"});
  auto const draw = draw_numbers(table, salt);
  auto const result = draw.working.results.find(table.text("result"));
  if (result == draw.working.results.end()) {
    table.reject("result", "is not among those of " + draw.command + " --json");
  }
  return {.id = id,
          .ask = draw.fill(table.text("ask")),
          .value = result->second,
          .unit = table.text("unit", ""),
          .exact = table.flag("exact"),
          .draw = draw};
}

// Letter case, spaces, and the marks that people put around a letter make no difference.
std::string comparable(std::string_view text) {
  auto plain = lower_case(text);
  std::erase_if(plain, [](char mark) {
    return std::string_view(" \t\n()[]`\"").find(mark) != std::string_view::npos;
  });
  plain.erase(plain.find_last_not_of('.') + 1);
  return plain;
}

// An option is named by its letter, by its text, or by both. The letter is tried first.
Option const* named_option(std::vector<Option> const& options, std::string const& typed) {
  auto const plain = comparable(typed);
  for (std::size_t place = 0; place < options.size(); ++place) {
    for (auto const* separator : {"", ".", ":", ",", "-"}) {
      auto const start = letter(place) + std::string(separator);
      if (plain == start || plain == start + comparable(options[place].text))
        return &options[place];
    }
  }
  auto const has_that_text = [&](Option const& option) { return comparable(option.text) == plain; };
  return std::ranges::count_if(options, has_that_text) == 1
             ? &*std::ranges::find_if(options, has_that_text)
             : nullptr;
}

Verdict judge_choice(Question const& question, std::string const& typed) {
  auto const* const option = named_option(question.options, typed);
  if (option == nullptr) return Verdict::unreadable;
  return option->right ? Verdict::right : Verdict::wrong;
}

Verdict judge_number(Question const& question, std::string typed) {
  bool const is_share = question.unit == "%";
  if (!is_share && typed.ends_with(lower_case(question.unit))) {
    typed.resize(typed.size() - question.unit.size());
  }
  auto numbers = numbers::readings(typed);
  if (numbers.empty()) return Verdict::unreadable;
  // No share is above 1, so "50" can only mean 50%.
  if (is_share && typed.find_first_of("%/") == std::string::npos && numbers.back() > 1) {
    numbers = numbers::readings(typed + "%");
  }
  auto const is_near = [&](double number) {
    return std::abs(number - question.value) <= (question.exact ? 1e-9 : 0.01) * question.value;
  };
  return std::ranges::any_of(numbers, is_near) ? Verdict::right : Verdict::wrong;
}

}  // namespace

std::vector<Topic> read_topics(fs::path const& course_root, std::vector<std::string> const& names) {
  std::vector<std::string> known;
  std::error_code absent;
  for (auto const& entry : fs::directory_iterator(course_root / "quizzes", absent)) {
    if (entry.path().extension() == ".toml") known.push_back(entry.path().stem());
  }
  if (known.empty()) throw InputError("This copy of the course has no quizzes folder.");
  bool const all = names.empty() || contains(names, "all");
  for (auto const& name : names) {
    if (name != "all") require_known("quiz", name, known);
  }
  std::vector<Topic> topics;
  for (auto const& name : known) {
    if (!all && !contains(names, name)) continue;
    auto const file = TomlTable::read(course_root / "quizzes" / (name + ".toml"));
    file.allow_only({"title", "lecture", "question", "withheld"});
    topics.push_back({name, file.text("title"), file.whole_number("lecture"),
                      file.table("question"), file.flag("withheld")});
    if (topics.back().questions.keys().empty()) file.reject("question", "needs a question");
  }
  std::ranges::sort(topics, {},
                    [](auto const& topic) { return std::pair(topic.lecture, topic.name); });
  return topics;
}

std::string Draw::fill(std::string text) const {
  auto const replace = [&](std::string const& name, std::string const& value) {
    auto const mark = "{" + name + "}";
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
      text.replace(at, mark.size(), value);
    }
  };
  for (auto const& [name, value] : inputs) {
    replace(name, value);
  }
  for (auto const& [name, value] : working.results) {
    replace(name, numbers::shown(value));
    replace(name + "%", numbers::percent(value));
  }
  return text;
}

Draw draw_numbers(TomlTable const& question, std::string const& salt) {
  auto const& calculator = calc::calculator(question.text("calculator"));
  auto const table = question.table("draw");
  std::vector<std::string> names;
  for (auto const& input : calculator.inputs) {
    names.push_back(input.name);
  }
  table.allow_only(names);
  Draw draw{draw_inputs(table, salt), {}, "./lab calc " + calculator.name};
  calc::Values values;
  for (auto const& name : table.keys()) {
    draw.command += fmt::format(" --{} {}", name, draw.inputs.at(name));
    values[name] = numbers::readings(draw.inputs.at(name))[0];
  }
  draw.working = calc::calculate(calculator, values);
  return draw;
}

std::vector<std::string> Question::option_lines() const {
  std::vector<std::string> lines;
  for (auto const& option : options) {
    lines.push_back(fmt::format("{}) {}", letter(lines.size()), option.text));
  }
  return lines;
}

std::string Question::answer() const {
  if (!options.empty()) {
    return {letter(std::ranges::find(options, true, &Option::right) - options.begin())};
  }
  if (unit == "%") return numbers::percent(value);
  return numbers::shown(value) + (unit.empty() || value == 1 ? "" : " " + unit);
}

std::vector<std::string> Question::explanation() const {
  auto lines = draw.working.steps;
  if (options.empty()) lines.push_back("To try other numbers: " + draw.command);
  for (auto const& option : options) {
    lines.push_back(
        fmt::format("{}) {} {}", letter(lines.size()), option.right ? "Yes." : "No.", option.why));
  }
  return lines;
}

std::vector<Question> draw_questions(Topic const& topic, int seed) {
  if (topic.withheld && !is_withheld_seed(seed)) {
    throw InputError(
        fmt::format("Your answers to {0} were begun as practice, and that quiz now counts. Start "
                    "afresh: ./lab quiz {0} --again",
                    topic.name));
  }
  std::vector<Question> questions;
  for (auto const& id : topic.questions.keys()) {
    auto const salt = fmt::format("{} {} {} ", topic.name, id, seed);
    auto const table = topic.questions.table(id);
    questions.push_back(topic.withheld ? draw_withheld(id, table, salt)
                                       : draw_question(id, table, salt, is_withheld_seed(seed)));
  }
  return questions;
}

Verdict judge(Question const& question, std::string const& typed) {
  auto const plain = lower_case(numbers::trimmed(typed));
  if (plain.empty()) return Verdict::blank;
  auto const verdict =
      question.options.empty() ? judge_number(question, plain) : judge_choice(question, plain);
  return question.withheld && verdict != Verdict::unreadable ? Verdict::unmarked : verdict;
}

}  // namespace lockstep::quiz
