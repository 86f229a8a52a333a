#include "assessment/question_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "formats/html.hpp"
#include "presets/presets.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

constexpr std::size_t questions_per_sheet = 5;
constexpr std::size_t most_files = 2;
constexpr int most_edits = 4;  // Each costs a compilation.

// A sheet takes one question of each topic in this order, and then starts again.
enum Topic { synchronisation, cost, constant, failure, size, operation, traffic, topic_count };

struct MeasuredFile {
  LabAnswer const* answer;
  Measurements run;
};

// Either a finished question, or an edit that has yet to be run.
struct Candidate {
  MeasuredFile const* file;
  std::optional<Question> question{};
  std::optional<Edit> edit{};
};

// By topic, and then by a digest, which shuffles them.
using Candidates = std::array<std::map<std::string, Candidate>, topic_count>;

// With no cases if the text does not compile or start.
Verdicts measure(ModelRunner const& run_on_model, course::Lab const& lab, std::string const& text) {
  auto const attempt = run_on_model(lab, text);
  if (!attempt.error.empty()) throw Fault(attempt.error);
  auto verdicts = attempt.verdicts;
  if (verdicts.cases.empty() || !verdicts.start_failure.empty()) return {};
  // The model can run some code that a GPU's compiler would refuse. That is a failure too.
  if (!attempt.build_findings.empty()) {
    verdicts.cases.push_back({"", "compilation", Status::fail, "", attempt.build_findings});
  }
  return verdicts;
}

std::vector<MeasuredFile> measure_files(std::string const& student,
                                        std::vector<LabAnswer> const& answers,
                                        ModelRunner const& run_on_model) {
  std::map<std::string, LabAnswer const*> shuffled;
  for (auto const& answer : answers) {
    if (contains(answer.lab.presets, presets::model))
      shuffled[digest(student + answer.lab.name)] = &answer;
  }
  std::vector<MeasuredFile> files;
  for (auto const& [place, answer] : shuffled) {
    if (files.size() == most_files) break;
    auto const verdicts = measure(run_on_model, answer->lab, answer->text);
    if (!verdicts.cases.empty()) files.push_back({answer, {verdicts, answer->lab.explain}});
  }
  return files;
}

Candidates candidates_of(std::string const& student, std::vector<MeasuredFile> const& files) {
  Candidates candidates;
  for (auto const& file : files) {
    auto const salt = student + file.answer->lab.name;
    for (auto const& [topic, questions] : {std::pair{cost, cost_questions(file.run)},
                                           {size, size_questions(file.run)},
                                           {failure, failure_questions(file.run)},
                                           {traffic, traffic_questions(file.run)}}) {
      for (auto const& question : questions) {
        candidates[topic].emplace(digest(salt + question.ask), Candidate{&file, question});
      }
    }
    for (auto const& edit : possible_edits(file.answer->text)) {
      auto const topic = edit.kind == Edit::synchronisation ? synchronisation
                         : edit.kind == Edit::constant      ? constant
                                                            : operation;
      candidates[topic].emplace(digest(salt + edit.description), Candidate{&file, {}, edit});
    }
  }
  return candidates;
}

std::vector<Candidate> choose(Candidates candidates, ModelRunner const& run_on_model) {
  std::vector<Candidate> chosen;
  int edits = 0;
  while (!std::ranges::all_of(candidates, [](auto const& queue) { return queue.empty(); })) {
    for (auto& queue : candidates) {
      if (queue.empty()) continue;
      auto next = queue.extract(queue.begin()).mapped();
      if (next.edit && ++edits <= most_edits) {
        auto const& [lab, text] = *next.file->answer;
        next.question = edit_question(next.file->run, *next.edit,
                                      measure(run_on_model, lab, next.edit->applied_to(text)));
      }
      if (next.question) chosen.push_back(next);
      if (chosen.size() == questions_per_sheet) return chosen;
    }
  }
  return chosen;
}

}  // namespace

QuestionSheet question_sheet(Heading const& heading, std::vector<LabAnswer> const& answers,
                             ModelRunner const& run_on_model) {
  auto const files = measure_files(heading.student, answers, run_on_model);
  auto const chosen = choose(candidates_of(heading.student, files), run_on_model);
  QuestionSheet sheet;
  Paper paper;
  for (auto const& file : files) {
    if (std::ranges::find(chosen, &file, &Candidate::file) == chosen.end()) continue;
    auto const& [lab, text] = *file.answer;
    paper.add_to_both(fmt::format("<h2>{}.cpp</h2>\n{}", html::escaped(lab.name), listing(text)));
    for (auto const& candidate : chosen) {
      if (candidate.file != &file) continue;
      auto const& question = sheet.questions.emplace_back(*candidate.question);
      paper.add_question(fmt::format("Question {}.", sheet.questions.size()), question.ask,
                         question.steps, 3);
    }
  }
  if (chosen.empty())
    paper.add_to_both("<p>There are no questions, because no file runs on the model GPU.</p>\n");
  auto const prefix = heading.course.empty() ? "" : heading.course + ": ";
  auto const about = fmt::format("<p>Student: {}. There are {} marks. A warp has 32 lanes.</p>\n",
                                 html::escaped(heading.student), paper.marks);
  sheet.paper = printed_page(prefix + "Questions about your code", about + paper.questions);
  sheet.scheme = printed_page(prefix + "Mark scheme",
                              about +
                                  "<p>Every figure and finding comes from running this student's "
                                  "file, or the edited file, on the model GPU.</p>\n" +
                                  paper.scheme);
  return sheet;
}

}  // namespace lockstep::assessment
