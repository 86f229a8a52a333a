#include "autograde/prairielearn.hpp"

#include "classroom/counted_marks.hpp"
#include "results/verdicts_json.hpp"

namespace lockstep::autograde {

std::string prairielearn_results(LabMark const& mark, classroom::Terms const& terms) {
  if (mark.status() != "graded") {
    return text_of({{"gradable", false},
                    {"format_errors",
                     "It could not be graded automatically, and this costs you no attempt. If you "
                     "cannot fix the cause that is given below, tell the course staff."},
                    {"output", feedback(mark)}});
  }
  auto tests = Json::array();
  for (auto const& one : mark.result->marks) {
    if (!classroom::counts(one, mark.task->lab, terms)) continue;
    tests.push_back({{"name", one.name == one.part ? one.part : one.part + ": " + one.name},
                     {"points", one.status == Status::pass ? one.marks : 0},
                     {"max_points", one.marks},
                     {"message", one.reason}});
  }
  return text_of({{"gradable", true},
                  {"score", mark.max_score > 0 ? mark.score / mark.max_score : 0},
                  {"message", what_counts},
                  {"output", feedback(mark)},
                  {"isolation", mark.result->isolation},
                  {"tests", tests}});
}

}  // namespace lockstep::autograde
