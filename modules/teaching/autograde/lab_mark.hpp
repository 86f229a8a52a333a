// One student's mark for one lab, on a platform's own machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/terms.hpp"
#include "course_file/course_file.hpp"
#include "results/lab_result.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::autograde {

struct LabMark {
  course_file::Task const* task = nullptr;
  submissions::Choice choice{};
  std::optional<LabResult> result{};

  // Set by settle().
  double score = 0;
  int max_score = 0;
  std::vector<std::string> doubts{};  // With any, the score is not to be reported.
  std::vector<std::string> remarks{};

  std::string status() const;  // "graded", "missing", "review" or "error"
  std::optional<double> final_score() const;
};

// From the result to the score, by the same rules as `lab class`. It takes no late penalty.
void settle(LabMark& mark, classroom::Terms const& terms);

// What the student may read. It has no evidence from a private case, and not the seed.
std::string feedback(LabMark const& mark);

inline constexpr char const* what_counts =
    "Timed marks are left out of the total, because this machine is shared and has no GPU.";

}  // namespace lockstep::autograde
