#include "grader/milestones.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::grader {

std::optional<std::size_t> first_unmet_milestone(course::Lab const& lab, LabResult const& result) {
  for (std::size_t place = 0; lab.milestones && place < lab.right.size(); ++place) {
    auto const is_lost = [&](Mark const& mark) {
      return mark.part == "right" && mark.name == lab.right[place].name &&
             mark.status == Status::fail;
    };
    if (std::ranges::any_of(result.marks, is_lost)) return place;
  }
  return {};
}

std::vector<Finding> findings_to_show(course::Lab const& lab, LabResult const& result) {
  auto const unmet = first_unmet_milestone(lab, result);
  if (!unmet) return result.findings;
  auto findings = result.findings;
  std::erase_if(findings, [&](Finding const& finding) {
    return finding.kind != "not_parallel" && lab.milestone_of(finding.group) > *unmet;
  });
  return findings.empty() ? result.findings : findings;
}

std::string milestone_name(course::Lab const& lab, std::size_t place) {
  return fmt::format("milestone {} of {}, {}", place + 1, lab.right.size(),
                     lab.right.at(place).name);
}

}  // namespace lockstep::grader
