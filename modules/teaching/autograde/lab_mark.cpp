#include "autograde/lab_mark.hpp"

#include <fmt/core.h>

#include "classroom/counted_marks.hpp"
#include "classroom/private_cases.hpp"
#include "grader/feedback.hpp"
#include "support/text.hpp"

namespace lockstep::autograde {

std::string LabMark::status() const {
  if (result && result->has_error()) return "error";
  if (!doubts.empty()) return "review";
  return choice.answer ? "graded" : "missing";
}

std::optional<double> LabMark::final_score() const {
  return doubts.empty() ? std::optional(score) : std::nullopt;
}

void settle(LabMark& mark, classroom::Terms const& terms) {
  auto const& lab = mark.task->lab;
  mark.max_score = classroom::most_marks(lab, terms);
  if (!mark.choice.doubt.empty()) {
    mark.doubts = {mark.choice.doubt};
  } else if (!mark.choice.answer) {
    mark.remarks = {fmt::format("No file named {}.cpp was handed in.", lab.name)};
  } else {
    mark.score = classroom::tally(mark.result.value(), lab, terms).earned;
    mark.doubts = classroom::doubts(mark.choice, *mark.result, lab, terms);
  }
}

std::string feedback(LabMark const& mark) {
  constexpr std::size_t most_bytes = 16'000;  // PrairieLearn drops a result of over 1 MB.
  std::string text;
  for (auto const& lines : {mark.doubts, mark.remarks}) {
    if (!lines.empty()) text += join(lines, "\n") + "\n\n";
  }
  if (mark.choice.answer && mark.result) {
    auto const result = classroom::for_student(*mark.result, *mark.task, false);
    text += grader::findings_text(result.findings, result.file, mark.choice.answer->text, "") +
            grader::runs_text(result);
  }
  return printable(text.substr(0, most_bytes));
}

}  // namespace lockstep::autograde
