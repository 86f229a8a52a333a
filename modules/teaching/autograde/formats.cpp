#include "autograde/formats.hpp"

#include <fmt/core.h>

#include <cmath>

#include "classroom/counted_marks.hpp"
#include "classroom/private_cases.hpp"
#include "formats/html.hpp"
#include "grader/feedback.hpp"
#include "results/verdicts_json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::autograde {
namespace {

using classroom::Paper;

constexpr char const* what_counts =
    "Timed marks are left out of the total, because this machine is shared and has no GPU.";

std::string evidence(Paper const& paper) {
  constexpr std::size_t most_bytes = 16'000;  // PrairieLearn drops a result of over 1 MB.
  auto text = paper.remarks.empty() ? "" : join(paper.remarks, "\n") + "\n\n";
  if (paper.choice.answer && paper.result) {
    auto const result = classroom::for_student(*paper.result, *paper.task, false);
    text += grader::findings_text(result.findings, result.file, paper.choice.answer->text,
                                  "./lab check " + result.lab) +
            grader::runs_text(result);
  }
  return printable(text.substr(0, most_bytes));
}

// Until the staff decide, an answer that is held for review shows what it has surely earned.
double score_so_far(Paper const& paper, classroom::Terms const& terms) {
  if (paper.score || !paper.result) return paper.score.value_or(0);
  return classroom::tally(*paper.result, paper.task->lab, terms).earned;
}

double rounded(double score) { return std::round(score * 100) / 100; }

}  // namespace

void read_gradescope_metadata(std::string const& json, submissions::Submission& submission,
                              course_file::CourseFile& syllabus) {
  try {
    auto const metadata = Json::parse(json);
    submission.time = metadata.value("created_at", "");
    for (auto const& user : metadata.value("users", Json::array())) {
      for (auto& extension : syllabus.extensions) {
        for (auto const* key : {"email", "sid"}) {
          if (user.contains(key) && user[key].is_string() &&
              lower_case(user[key].get<std::string>()) == lower_case(extension.student)) {
            extension.student = submission.id;
          }
        }
      }
    }
  } catch (Json::exception const& problem) {
    throw Fault(fmt::format("submission_metadata.json cannot be read: {}", problem.what()));
  }
}

std::string gradescope_results(classroom::Student const& student, classroom::Terms const& terms) {
  auto tests = Json::array();
  double total = 0;
  std::string output = what_counts;
  for (auto const& paper : student.papers) {
    auto const& lab = paper.task->lab;
    auto const score = rounded(paper.task->weight * score_so_far(paper, terms));
    total += score;
    if (!paper.score)
      output += fmt::format("\nThe mark of {} is not final. Read why below.", lab.name);
    auto marks = paper.choice.answer && paper.result ? *paper.result : LabResult{};
    std::erase_if(marks.marks, [&](auto& mark) { return !classroom::counts(mark, lab, terms); });
    tests.push_back(
        {{"name", fmt::format("{}: {}", lab.name, lab.title)},
         {"number", std::to_string(tests.size() + 1)},
         {"score", score},
         {"max_score", paper.task->weight * paper.max_score},
         {"status", paper.score == paper.max_score ? "passed" : "failed"},
         {"output", evidence(paper) + "\n" + grader::marks_text(marks)},
         {"extra_data", {{"status", name_of(paper.standing)}, {"isolation", marks.isolation}}}});
  }
  return text_of({{"score", rounded(total)},
                  {"output", output},
                  {"output_format", "text"},
                  {"test_output_format", "text"},
                  {"test_name_format", "text"},
                  {"visibility", "visible"},
                  {"stdout_visibility", "hidden"},
                  {"extra_data", {{"seed", terms.seed}, {"kokkos", terms.kokkos}}},
                  {"tests", tests}});
}

std::string prairielearn_results(classroom::Student const& student, classroom::Terms const& terms) {
  auto const& paper = student.papers.at(0);
  if (paper.standing != classroom::Standing::graded) {
    return text_of({{"gradable", false},
                    {"format_errors", "It could not be graded, and this costs you no attempt."},
                    {"output", evidence(paper)}});
  }
  auto tests = Json::array();
  for (auto const& mark : paper.result->marks) {
    if (!classroom::counts(mark, paper.task->lab, terms)) continue;
    tests.push_back({{"name", mark.name == mark.part ? mark.part : mark.part + ": " + mark.name},
                     {"points", mark.status == Status::pass ? mark.marks : 0},
                     {"max_points", mark.marks},
                     {"message", mark.reason}});
  }
  return text_of({{"gradable", true},
                  {"score", paper.max_score > 0 ? *paper.score / paper.max_score : 0},
                  {"message", what_counts},
                  {"output", evidence(paper)},
                  {"isolation", paper.result->isolation},
                  {"tests", tests}});
}

std::string markdown_summary(classroom::Student const& student) {
  auto text =
      fmt::format("# {}\n\n{}\n", html::out_of(student.total(), student.max_total()), what_counts);
  for (auto const& paper : student.papers) {
    text += fmt::format("\n## {}: {}\n\n", paper.task->lab.name,
                        html::out_of(paper.score, paper.max_score));
    // Indented, no line can close the block and become markup.
    for (auto const& line : split_lines(evidence(paper))) {
      text += "    " + line + "\n";
    }
  }
  return text;
}

}  // namespace lockstep::autograde
