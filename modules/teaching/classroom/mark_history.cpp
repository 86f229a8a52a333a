#include "classroom/mark_history.hpp"

#include <fmt/core.h>

#include <utility>

#include "formats/html.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

RecordedMark mark_of(Student const& student, GradedAnswer const& graded) {
  return {.key = graded.is_awaited ? imported_key + student.who.id : student.key,
          .lab = graded.task->lab.name,
          .id = student.who.id,
          .name = student.who.name,
          .email = student.who.email,
          .status = name_of(graded.status),
          .score = graded.score.value_or(0),
          .max_score = graded.max_score,
          .weight = graded.task->weight,
          .with_slip_days = graded.with_slip_days,
          .sha256 = graded.sha256,
          .overrides = graded.decision.digest,
          .lateness = graded.lateness,
          .earned = graded.earned};
}

std::string label_of(RecordedMark const& mark) {
  return mark.status == "graded" ? html::out_of(mark.score, mark.max_score) : mark.status;
}

std::string why_changed(RecordedMark const& before, RecordedMark const& after,
                        GradedAnswer const& graded) {
  std::vector<std::string> reasons;
  if (before.sha256 != after.sha256) reasons.emplace_back("A different file is the answer.");
  if (!before.key.starts_with(imported_key)) {
    if (before.overrides != after.overrides) reasons.emplace_back("overrides.csv changed.");
    if (before.lateness != after.lateness)
      reasons.emplace_back("The deadline or the time of handing in changed.");
    if (reasons.empty() && before.earned != after.earned)
      reasons.emplace_back("The same file was graded again, with another result.");
  }
  if (before.max_score != after.max_score) reasons.emplace_back("The terms changed.");
  if (reasons.empty() || graded.is_held())
    reasons.insert(reasons.end(), graded.remarks.begin(), graded.remarks.end());
  return reasons.empty() ? "The reason for the earlier status no longer applies."
                         : join(reasons, " ");
}

}  // namespace

std::vector<Change> record_marks(Record& record, std::vector<Student>& students, bool freeze,
                                 std::string const& now, Notices& notices) {
  auto earlier = std::exchange(record.marks, {});
  bool const first_run = earlier.empty();
  std::vector<Change> changes;
  std::vector<std::string> kept;
  for (auto& student : students) {
    for (auto& graded : student.answers) {
      auto mark = mark_of(student, graded);
      auto const known = earlier.extract({student.key, mark.lab});
      auto const before =
          known ? known.mapped() : RecordedMark{.key = "", .lab = "", .status = "none"};
      if (before.frozen && before.overrides == mark.overrides &&
          label_of(before) != label_of(mark)) {
        kept.push_back(fmt::format("{}, {}: {} would become {}", mark.id, mark.lab,
                                   label_of(before), label_of(mark)));
        mark = before;
        graded.status = GradeStatus::graded;
        graded.score = mark.score;
        graded.max_score = mark.max_score;
        graded.remarks = {
            "This is the mark that was released. The details below are from a later run."};
      } else if ((freeze || before.frozen) && graded.status == GradeStatus::graded) {
        mark.frozen = true;
        mark.uploads_when_frozen =
            before.frozen ? before.uploads_when_frozen : record.uploads.size();
      }
      if (!first_run && label_of(before) != label_of(mark)) {
        changes.push_back(
            {now, mark.id, mark.lab, label_of(before), label_of(mark),
             known ? why_changed(before, mark, graded) : "The student or the lab is new."});
      }
      record.marks[{mark.key, mark.lab}] = mark;
    }
  }
  for (auto const& [key, gone] : earlier) {
    changes.push_back({now, gone.id, gone.lab, label_of(gone), "none",
                       "The id or the lab is no longer in the assignment."});
  }
  notice(notices, "These marks are frozen, and were not changed (see --unfreeze)", kept);
  record.changes.insert(record.changes.end(), changes.begin(), changes.end());
  return changes;
}

void unfreeze(Record& record) {
  for (auto& [key, mark] : record.marks) {
    mark.frozen = false;
  }
}

}  // namespace lockstep::classroom
