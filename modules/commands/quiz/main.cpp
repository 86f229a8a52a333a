// lab quiz, and lab grade --quiz.
#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "assessment/exam.hpp"
#include "course_file/course_file.hpp"
#include "formats/numbers.hpp"
#include "grader/feedback.hpp"
#include "quiz/answer_sheet.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::quiz {
namespace {

using course::Course;
using Words = std::vector<std::string>;

void print_lines(Words const& lines) {
  for (auto const& line : lines) {
    fmt::print("{}", paragraph("  ", line));
  }
}

void list_topics(std::vector<Topic> const& topics, fs::path const& folder) {
  fmt::print("{}\n", bold(fmt::format("Lecture  {:13} {:8} Title", "Quiz", "Score")));
  for (auto const& topic : topics) {
    std::string status;
    if (auto const file = folder / sheet_name(topic.name); fs::exists(file)) {
      try {
        auto const sheet = read_sheet(file);
        auto const questions = draw_questions(topic, sheet.seed);
        status = topic.withheld ? "begun"
                                : fmt::format("{}/{}", sheet.score(questions), questions.size());
      } catch (InputError const&) {
        status = "damaged";  // Taking that quiz says how.
      }
    }
    fmt::print("{:>7}  {:13} {:8} {}\n", topic.lecture, topic.name, status, topic.title);
  }
  fmt::print("\nTo take one: ./lab quiz {}\n", topics.at(0).name);
}

// Empty if the student skips it, and nothing if they stop.
std::optional<std::string> read_answer(Question const& question) {
  for (;;) {
    fmt::print("> ");
    std::fflush(stdout);
    std::string line;
    bool const ended = !std::getline(std::cin, line);
    throw_if_interrupted();
    line = numbers::trimmed(line);
    if (ended || lower_case(line) == "q") return {};
    if (judge(question, line) != Verdict::unreadable) return line;
    fmt::print("{}\n", question.options.empty() ? "Give one number, as 12, 0.5, 1/2 or 50%."
                                                : "Give the letter of one option.");
  }
}

void introduce(Course const& course, Topic const& topic) {
  fmt::print("{}\n", bold(fmt::format("Quiz on lecture {}: {}", topic.lecture, topic.title)));
  auto const deck = course.root / "slides" / fmt::format("{:02}-{}.md", topic.lecture, topic.name);
  if (fs::exists(deck)) {
    fmt::print("Read it first: {}, or as slides with ./lab slides {}\n", display_path(deck),
               topic.name);
  }
}

// Every answer is right, or in a withheld quiz readable.
bool is_finished(std::vector<Question> const& questions, Sheet const& sheet) {
  return std::ranges::all_of(questions, [&](auto const& question) {
    return judge(question, sheet.answer_to(question)) >= Verdict::right;
  });
}

int take(Topic const& topic, Sheet sheet, fs::path const& file) {
  auto const questions = draw_questions(topic, sheet.seed);
  fmt::print(
      "Give figures to three digits. Enter skips, q stops, and each answer is saved at once.\n");
  int number = 0;
  for (auto const& question : questions) {
    ++number;
    if (judge(question, sheet.answer_to(question)) >= Verdict::wrong) continue;
    fmt::print("\n{}\n{}", bold(fmt::format("Question {} of {}", number, questions.size())),
               paragraph("", question.ask));
    print_lines(question.option_lines());
    auto const answer = read_answer(question);
    if (!answer) break;
    if (answer->empty()) continue;
    sheet.answers[question.id] = *answer;
    write_file(file, sheet_text(topic, sheet));
    if (topic.withheld) continue;
    bool const right = judge(question, *answer) == Verdict::right;
    fmt::print("{} The answer is {}.\n",
               grader::coloured(right ? Status::pass : Status::fail, right ? "Right." : "Wrong."),
               question.answer());
    print_lines(question.explanation());
  }
  if (topic.withheld) {
    fmt::print(
        "\n{}. This quiz counts, so your instructor marks it. To change an answer, edit {}. To "
        "pack it: ./lab submit\n",
        sheet.summary(questions), display_path(file));
    return is_finished(questions, sheet) ? exit_passed : exit_fell_short;
  }
  auto const score = sheet.score(questions);
  fmt::print("\n{} {} of {}\n", bold("Score:"), score, questions.size());
  if (fs::exists(file)) {
    fmt::print("Your answers are in {}. For a new try: ./lab quiz {} --again\n", display_path(file),
               topic.name);
  }
  return score == std::ssize(questions) ? exit_passed : exit_fell_short;
}

struct ExamOptions {
  std::string folder;
  std::size_t versions = 2;
  std::size_t mistakes = 0;
  int minutes = 0;
  Words labs;
  std::string course_file;
};

int print_exams(Course const& course, std::vector<Topic> const& topics, ExamOptions const& options,
                int seed) {
  fs::path const folder = options.folder;
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
    throw InputError(display_path(folder) + " is not an empty folder. Give --exam a new one.");
  }
  auto const assignment = course_file::read_course_file(course, options.course_file, options.labs);
  assessment::ExamSettings const settings{topics, seed, assignment.name, options.minutes};
  auto const drawn = assessment::draw_mistakes(
      course, assignment.tasks.empty() ? course.labs() : assignment.labs(), options.mistakes,
      options.versions, seed);
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    auto const version = static_cast<char>('A' + i);
    auto const exam = assessment::set_exam(course.root, settings, version, drawn[i]);
    auto const paper = folder / fmt::format("exam-{}.html", version);
    auto const scheme = folder / fmt::format("scheme-{}.html", version);
    write_file(paper, exam.paper);
    write_file(scheme, exam.scheme);
    fmt::print("{} and {}: {} marks\n", display_path(paper), display_path(scheme), exam.marks);
  }
  fmt::print("Print them from a browser. --seed {} sets the same exam again.\n", seed);
  return exit_passed;
}

int quiz_command(Course const& course, Words const& words) {
  Words names;
  std::string seed_text;
  ExamOptions exam;
  std::string folder = course.root / "answers";
  bool again = false;
  bool only_write = false;
  if (!Usage("quiz", "Take a lecture's quiz, or print an exam. With no TOPIC, list the quizzes.")
           .values("TOPIC", names, "For an exam, any number; by default all")
           .flag("--again", again, "Start afresh with new numbers, keeping a copy of your answers")
           .flag("--write", only_write, "Only write the answers file, to fill in with an editor")
           .value("--seed N", seed_text, "Draw the numbers from this seed")
           .value("--answers DIR", folder, "Where your answers are kept; by default answers")
           .value("--exam DIR", exam.folder,
                  "Write exams and their mark schemes into this new folder")
           .on_number(
               "--versions N", 1, 9, [&](auto count) { exam.versions = count; },
               "How many versions of the exam; by default 2")
           .on_number(
               "--mistakes N", 0, 50, [&](auto count) { exam.mistakes = count; },
               "Add this many find-the-mistake questions to the exam")
           .values("--labs A,B", exam.labs,
                   "Draw them from these labs or tracks; by default those set")
           .on_number(
               "--minutes N", 1, 1440, [&](auto count) { exam.minutes = static_cast<int>(count); },
               "The exam's time; by default 1.5 minutes per mark")
           .value("--course FILE", exam.course_file,
                  "Gives the course's name; by default course.toml")
           .parse(words)) {
    return exit_passed;
  }
  auto const topics = read_topics(course.root, names);
  auto seed =
      seed_text.empty() ? static_cast<int>(std::random_device()() % 99999) : parse_seed(seed_text);
  if (!exam.folder.empty()) return print_exams(course, topics, exam, seed);
  if (names.empty()) {
    list_topics(topics, folder);
    return exit_passed;
  }
  if (topics.size() > 1) throw InputError("Take one quiz at a time. ./lab quiz lists them.");

  auto const& topic = topics[0];
  if (topic.withheld && !is_withheld_seed(seed)) seed += first_withheld_seed;
  auto const file = fs::path(folder) / sheet_name(topic.name);
  if (again && fs::exists(file)) {
    auto const text = read_file(file);
    auto const copy =
        course.state() / "copies" / sheet_name(topic.name + "-" + digest(text).substr(0, 8));
    write_file(copy, text);
    fs::remove(file);
    fmt::print("Your earlier answers are kept in {}\n", display_path(copy));
  }
  auto const sheet = fs::exists(file) ? read_sheet(file) : Sheet{seed};
  if (!seed_text.empty() && sheet.seed != seed) {
    throw InputError(fmt::format("{} was begun with seed {}. Add --again to start afresh.",
                                 display_path(file), sheet.seed));
  }
  introduce(course, topic);
  if (!only_write) return take(topic, sheet, file);
  if (!fs::exists(file)) write_file(file, sheet_text(topic, sheet));
  fmt::print("Fill in {}, then: ./lab grade --quiz {}\n", display_path(file), topic.name);
  return exit_passed;
}

void print_verdicts(std::vector<Question> const& questions, Sheet const& sheet) {
  for (auto const& question : questions) {
    auto const answer = printable(sheet.answer_to(question));
    auto const verdict = judge(question, answer);
    std::map<Verdict, std::string> const remarks{
        {Verdict::blank, "not answered"},
        {Verdict::unreadable, fmt::format("\"{}\" is not one {}", answer,
                                          question.options.empty() ? "number" : "option's letter")},
        {Verdict::wrong, fmt::format("{}, but the answer is {}", answer, question.answer())},
        {Verdict::right, answer},
        {Verdict::unmarked, answer + ", which your instructor will mark"}};
    fmt::print("{}", grader::status_row(fmt::format("  {:20}", question.id),
                                        verdict == Verdict::unmarked ? Status::not_run
                                        : verdict == Verdict::right  ? Status::pass
                                                                     : Status::fail,
                                        remarks.at(verdict)));
    if (verdict != Verdict::wrong) continue;
    fmt::print("{}", paragraph("      ", join(question.explanation(), "\n")));
  }
}

int grade_command(Course const& course, Words const& words) {
  Words names;
  std::string from;
  bool json = false;
  if (!Usage("grade", "Mark quizzes.")
           .values("--quiz A,B", names, "Topics, or all", Usage::required)
           .value("--from DIR", from, "Find the answers under this folder; by default answers")
           .flag("--json", json, "Print JSON, and nothing else")
           .parse(words)) {
    return exit_passed;
  }
  if (!from.empty() && !fs::is_directory(from))
    throw InputError("There is no folder " + from + ".");
  Words entries;
  bool full_marks = true;
  for (auto const& topic : read_topics(course.root, names)) {
    auto const file =
        find_sheet(from.empty() ? course.root / "answers" : fs::path(from), topic.name);
    auto const sheet = file.empty() ? Sheet{first_withheld_seed} : read_sheet(file);
    auto const questions = draw_questions(topic, sheet.seed);
    auto const score = topic.withheld ? "null" : std::to_string(sheet.score(questions));
    full_marks = full_marks && is_finished(questions, sheet);
    entries.push_back(fmt::format(
        R"({{"quiz": {}, "file": {}, "score": {}, "max_score": {}}})", json_string(topic.name),
        file.empty() ? "null" : json_string(display_path(file)), score, questions.size()));
    if (json) continue;
    fmt::print(
        "{}: {} ({})\n", bold(topic.name), sheet.summary(questions),
        file.empty() ? "there is no " + sheet_name(topic.name) : printable(display_path(file)));
    if (!file.empty()) print_verdicts(questions, sheet);
  }
  if (json) fmt::print("{{\"format\": 1, \"quizzes\": [{}]}}\n", join(entries, ", "));
  return full_marks ? exit_passed : exit_fell_short;
}

int dispatch(Words const& words) {
  auto const command = !words.empty() && words[0] == "grade" ? grade_command : quiz_command;
  return command(Course::from_environment(), words);
}

}  // namespace
}  // namespace lockstep::quiz

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::quiz::dispatch);
}
