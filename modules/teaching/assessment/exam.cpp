#include "assessment/exam.hpp"

#include <fmt/core.h>

#include "formats/html.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::assessment {
namespace {

using html::escaped;

void add_short(Paper& paper, int number, quiz::Question const& question) {
  auto const answer = "<p><b>Answer: " + escaped(question.answer()) + "</b></p>\n";
  bool const numeric = question.options.empty();
  paper.add_question(fmt::format("Question {}.", number), question.ask, 1,
                     numeric ? room_to_write(2) : list(question.option_lines()),
                     list(question.option_lines()) + answer + list(question.explanation()));
}

void add_long(Paper& paper, TomlTable const& question, std::string const& salt) {
  question.allow_only({"ask", "calculator", "draw", "part"});
  auto const draw = question.has("calculator") ? quiz::draw_numbers(question, salt) : quiz::Draw{};
  paper.add_to_both("<p>" + prose(draw.fill(question.text("ask"))) + "</p>\n");
  std::map<std::string, int> const lines{{"explain", 4}, {"derive", 5}, {"kernel", 10}};
  char letter = 'a';
  for (auto const& part : question.tables("part")) {
    part.allow_only({"kind", "ask", "steps"});
    auto const kind = part.text("kind");
    if (!lines.contains(kind)) part.reject("kind", "must be explain, derive or kernel");
    std::vector<Step> steps;
    for (auto const& step : part.texts("steps")) {
      if (step.find(": ") != 1 || step[0] < '1' || step[0] > '9') {
        part.reject("steps", R"(must each start with their marks, as "2: ...")");
      }
      steps.push_back({step[0] - '0', draw.fill(step.substr(3))});
    }
    if (steps.empty()) part.reject("steps", "needs a step");
    paper.add_question(fmt::format("({})", letter++), draw.fill(part.text("ask")), steps,
                       lines.at(kind));
  }
}

void add_mistake(Paper& paper, int number, Mistake const& mistake) {
  paper.add_to_both(fmt::format("<h3>Question {}. {}</h3>\n<pre>{}</pre>\n{}", number,
                                escaped(mistake.title), escaped(mistake.header),
                                listing(mistake.code)));
  paper.add_question(
      "",
      "The numbered code is wrong, breaks a rule of GPUs or of MPI, or does needless work. "
      "Say where the mistake is, what it causes, and how to fix it.",
      mistake.steps, 5);
}

}  // namespace

Exam set_exam(fs::path const& course_root, ExamSettings const& settings, char version,
              std::vector<Mistake> const& mistakes) {
  if (!fs::exists(course_root / "exams")) {
    throw InputError("This copy of the course has no exams folder. Only an instructor's has.");
  }
  auto const seed = settings.seed;
  Paper paper;
  int number = 0;
  paper.add_to_both("<h2>Short questions</h2>\n");
  for (auto const& topic : settings.topics) {
    auto const questions = draw_questions(topic, seed + version);
    add_short(paper, ++number, questions[(seed + topic.lecture) % questions.size()]);
  }
  paper.add_to_both("<h2>Long questions</h2>\n");
  for (auto const& topic : settings.topics) {
    auto const path = course_root / "exams" / (topic.name + ".toml");
    if (!fs::exists(path)) continue;
    paper.add_to_both(fmt::format("<h3>Question {}. {}</h3>\n", ++number, escaped(topic.title)));
    add_long(paper, TomlTable::read(path), fmt::format("{} {} {} ", topic.name, seed, version));
  }
  if (!mistakes.empty()) paper.add_to_both("<h2>Find the mistake</h2>\n");
  for (auto const& mistake : mistakes) {
    add_mistake(paper, ++number, mistake);
  }

  auto const prefix = settings.course_name.empty() ? "" : settings.course_name + ": ";
  auto const minutes = settings.minutes > 0 ? settings.minutes : (3 * paper.marks + 9) / 10 * 5;
  return {printed_page(fmt::format("{}Exam, version {}", prefix, version),
                       fmt::format("<p>Name: {0}</p>\n<p>Student id: {0}</p>\n<p>Time allowed: {1} "
                                   "minutes. There are {2} marks. "
                                   "Show your working. Write kernels in Kokkos. Spelling mistakes "
                                   "cost no marks.</p>\n{3}",
                                   std::string(36, '_'), minutes, paper.marks, paper.questions)),
          printed_page(fmt::format("{}Mark scheme, version {}", prefix, version),
                       fmt::format("<p>There are {} marks, and the seed is {}. Give a step's marks "
                                   "for any correct method, even if it "
                                   "starts from an earlier wrong figure. Accept figures within 1%, "
                                   "and counts only if exact.</p>\n{}",
                                   paper.marks, seed, paper.scheme)),
          paper.marks};
}

}  // namespace lockstep::assessment
