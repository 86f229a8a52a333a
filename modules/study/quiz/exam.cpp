#include "quiz/exam.hpp"

#include <fmt/core.h>

#include "formats/html.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::quiz {
namespace {

using html::escaped;

constexpr char const* style = R"(
section { break-inside: avoid }
h2, h3, h3 + p { break-after: avoid }
ul { list-style: none; padding-left: 1.5rem }
.marks { float: right; margin-left: 1rem }
.room { border: 1px solid #8888 }
@media print { body { font-size: 11pt; margin: 0 } }
)";

// Text, with `code` between backticks.
std::string prose(std::string const& text) {
  std::string markup;
  bool in_code = false;
  for (auto const letter : escaped(text)) {
    if (letter == '`') in_code = !in_code;
    markup += letter != '`' ? std::string{letter} : in_code ? "<code>" : "</code>";
  }
  return markup + (in_code ? "</code>" : "");
}

std::string list(std::vector<std::string> const& lines) {
  std::string items;
  for (auto const& line : lines) {
    items += "<li>" + prose(line) + "</li>\n";
  }
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

void add_to_both(Exam& exam, std::string const& markup) {
  exam.paper += markup;
  exam.scheme += markup;
}

void add_part(Exam& exam, std::string const& label, std::string const& ask, int marks,
              std::string const& room, std::string const& scheme) {
  add_to_both(exam, fmt::format("<section><p><span class=\"marks\">[{}]</span><b>{}</b> {}</p>\n",
                                marks, label, prose(ask)));
  exam.paper += room + "</section>\n";
  exam.scheme += scheme + "</section>\n";
  exam.marks += marks;
}

std::string room_of(int lines) {
  return fmt::format(R"(<div class="room" style="height: {}em"></div>)", 2 * lines);
}

void add_short(Exam& exam, int number, Question const& question) {
  auto const answer = "<p><b>Answer: " + escaped(question.answer()) + "</b></p>\n";
  bool const numeric = question.options.empty();
  add_part(exam, fmt::format("Question {}.", number), question.ask, 1,
           numeric ? room_of(2) : list(question.option_lines()),
           list(question.option_lines()) + answer + list(question.explanation()));
}

void add_long(Exam& exam, TomlTable const& question, std::string const& salt) {
  question.allow_only({"ask", "calculator", "draw", "part"});
  auto const draw = question.has("calculator") ? draw_numbers(question, salt) : Draw{};
  add_to_both(exam, "<p>" + prose(draw.fill(question.text("ask"))) + "</p>\n");
  std::map<std::string, int> const lines{{"explain", 4}, {"derive", 5}, {"kernel", 10}};
  char letter = 'a';
  for (auto const& part : question.tables("part")) {
    part.allow_only({"kind", "ask", "steps"});
    auto const kind = part.text("kind");
    if (!lines.contains(kind)) part.reject("kind", "must be explain, derive or kernel");
    std::vector<std::vector<std::string>> rows;
    int marks = 0;
    for (auto const& step : part.texts("steps")) {
      if (step.find(": ") != 1 || step[0] < '1' || step[0] > '9') {
        part.reject("steps", R"(must each start with their marks, as "2: ...")");
      }
      marks += step[0] - '0';
      rows.push_back({step.substr(0, 1), prose(draw.fill(step.substr(3)))});
    }
    if (rows.empty()) part.reject("steps", "needs a step");
    add_part(exam, fmt::format("({})", letter++), draw.fill(part.text("ask")), marks,
             room_of(lines.at(kind)), html::table({"Marks", "For"}, rows));
  }
}

}  // namespace

Exam set_exam(fs::path const& course_root, std::vector<Topic> const& topics, int seed,
              char version) {
  if (!fs::exists(course_root / "exams")) {
    throw InputError("This copy of the course has no exams folder. Only an instructor's has.");
  }
  Exam exam;
  int number = 0;
  add_to_both(exam, "<h2>Short questions</h2>\n");
  for (auto const& topic : topics) {
    auto const questions = draw_questions(topic, seed + version);
    add_short(exam, ++number, questions[(seed + topic.lecture) % questions.size()]);
  }
  add_to_both(exam, "<h2>Long questions</h2>\n");
  for (auto const& topic : topics) {
    auto const path = course_root / "exams" / (topic.name + ".toml");
    if (!fs::exists(path)) continue;
    add_to_both(exam, fmt::format("<h3>Question {}. {}</h3>\n", ++number, escaped(topic.title)));
    add_long(exam, TomlTable::read(path), fmt::format("{} {} {} ", topic.name, seed, version));
  }
  exam.paper = html::page(
      fmt::format("Exam, version {}", version),
      fmt::format("<p>Name: {}</p>\n<p>There are {} marks. Show your working. Write kernels in "
                  "Kokkos: a slip of spelling costs nothing.</p>\n{}",
                  std::string(36, '_'), exam.marks, exam.paper),
      style);
  exam.scheme = html::page(
      fmt::format("Mark scheme, version {}", version),
      fmt::format("<p>There are {} marks, and the seed is {}. Give a step's marks for any right "
                  "way to the same end, also where it starts from an earlier wrong figure. Accept "
                  "figures within 1%, and counts only if exact.</p>\n{}",
                  exam.marks, seed, exam.scheme),
      style);
  return exam;
}

}  // namespace lockstep::quiz
