#include "classroom/counted_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/marks.hpp"
#include "presets/presets.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {

bool counts(Mark const& mark, course::Lab const& lab, Terms const& terms) {
  auto const in_use = [&](auto const& preset) { return contains(terms.presets, preset); };
  if (mark.part == "portable") {
    return !contains(lab.presets, presets::model) ||
           std::ranges::any_of(lab.presets, [&](auto& preset) {
             return in_use(preset) && presets::named(preset).follows_gpu_rules();
           });
  }
  for (auto const& target : lab.efficient) {
    if (mark.part != "efficient" || mark.name != target.name) continue;
    return std::ranges::any_of(target.presets, in_use) && (!target.timed || terms.times(lab.name));
  }
  return true;
}

int most_marks(course::Lab const& lab, Terms const& terms) {
  int most = 0;
  for (auto const& mark : grader::award_nothing(lab, {}).marks) {
    most += counts(mark, lab, terms) ? mark.marks : 0;
  }
  return most;
}

Tally tally(LabResult const& result, course::Lab const& lab, Terms const& terms) {
  Tally total;
  for (auto const& mark : result.marks) {
    if (!counts(mark, lab, terms)) continue;
    if (mark.status == Status::pass) total.earned += mark.marks;
    if (mark.status == Status::not_run || mark.status == Status::error) {
      total.undecided.push_back(
          fmt::format("The mark {} is undecided: {}.", mark.name, mark.reason));
    }
  }
  for (auto const& run : result.runs) {
    if (run.status == Status::error || (run.status == Status::not_run && result.correct)) {
      total.undecided.push_back(fmt::format("It was not run on {}: {}", run.preset, run.reason));
    }
  }
  if (!result.unverified.empty())
    total.undecided.push_back("It could not be verified: " + result.unverified);
  total.undecided.insert(total.undecided.end(), result.review_reasons.begin(),
                         result.review_reasons.end());
  return total;
}

bool failed_to_compile(LabResult const& result) {
  return !result.correct &&
         std::ranges::count(result.findings, std::string("compile_error"), &Finding::kind) > 0;
}

std::vector<std::string> doubts(submissions::Choice const& choice, LabResult const& result,
                                course::Lab const& lab, Terms const& terms) {
  auto [earned, reasons] = tally(result, lab, terms);
  if (failed_to_compile(result)) reasons.push_back(choice.if_uncompiled);
  if (!result.correct) reasons.push_back(choice.if_wrong);
  if (earned < most_marks(lab, terms)) reasons.push_back(choice.if_short);
  std::erase(reasons, "");
  return reasons;
}

}  // namespace lockstep::classroom
