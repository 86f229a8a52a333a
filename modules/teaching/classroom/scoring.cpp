// From a result to a score. A student gets a 0 or a penalty only when the record proves it.
#include <fmt/core.h>

#include <algorithm>

#include "classroom/counted_marks.hpp"
#include "classroom/student.hpp"
#include "formats/timestamp.hpp"
#include "grader/marks.hpp"
#include "support/error.hpp"

namespace lockstep::classroom {
namespace {

int max_score_of(course_file::Task const& task, Terms const& terms) {
  return most_marks(task.lab, terms) + task.rubric_marks;
}

void hold(GradedAnswer& graded, std::vector<std::string> const& reasons) {
  graded.status =
      graded.result && graded.result->has_error() ? GradeStatus::error : GradeStatus::review;
  graded.score.reset();
  graded.with_slip_days.clear();
  graded.remarks.insert(graded.remarks.end(), reasons.begin(), reasons.end());
}

void score_result(GradedAnswer& graded, Terms const& terms) {
  auto const& lab = graded.task->lab;
  auto const& added = graded.decision.merged.add;
  if (!graded.choice.doubt.empty()) return hold(graded, {graded.choice.doubt});
  if (graded.choice.answer) {
    graded.status = GradeStatus::graded;
    graded.earned = tally(graded.result.value(), lab, terms).earned;
    auto reasons = doubts(graded.choice, *graded.result, lab, terms);
    if (graded.task->rubric_marks > 0 && !added) {
      reasons.push_back(fmt::format(
          "The checks give {}. The rubric's marks have not been added yet.", graded.earned));
    }
    if (!reasons.empty()) return hold(graded, reasons);
  } else {
    graded.result = grader::award_nothing(
        lab,
        {.kind = "missing", .message = "No answer was found.", .file = lab.answer().filename()});
    graded.status = added ? GradeStatus::graded : GradeStatus::missing;
    graded.remarks = {fmt::format("No file named {}.cpp was handed in.", lab.name)};
  }
  graded.score = std::clamp<double>(graded.earned + added.value_or(0), 0, graded.max_score);
}

void penalise(GradedAnswer& graded, course_file::CourseFile const& plan) {
  if (!graded.score || !graded.choice.answer) return;
  auto when = graded.hand_in;
  if (auto const& time = graded.decision.merged.submitted) when = {time, *time};
  if (when.on_time) return;
  auto const hold_for_time = [&](std::string const& why) {
    graded.lateness = why;
    if (*graded.score == 0) return;
    hold(
        graded,
        {fmt::format(
            "It earns {:g} before any late penalty, which needs the time that it was handed in. {}",
            *graded.score, why)});
  };
  if (!when.latest) {
    if (!plan.penalises(*graded.task)) {
      if (when.marked_late)
        graded.remarks.emplace_back("Canvas marks it late. No penalty was taken here.");
    } else if (when.marked_late) {
      hold_for_time("Canvas says only that it was late.");
    } else if (!plan.late.assume_on_time) {
      hold_for_time("No time is known.");
    }
    return;
  }
  auto const most = plan.penalty(*graded.task, graded.names, *when.latest);
  auto const least = plan.penalty(*graded.task, graded.names, when.earliest);
  if (most.share_kept != least.share_kept) {
    return hold_for_time(
        fmt::format("It had arrived by {}, but an earlier submission may have held the same file.",
                    timestamp_text(*when.latest, plan.time_zone)));
  }
  if (most.days_late == 0) return;
  graded.remarks.push_back(graded.lateness = most.reason);
  constexpr int most_slip_days = 100;
  for (int days = 1; days <= std::min(least.days_late, most_slip_days); ++days) {
    graded.with_slip_days.push_back(*graded.score * plan.share_kept(least.days_late - days));
  }
  *graded.score *= most.share_kept;
}

// A new file gets its own mark, unless that would take away marks that the instructor gave.
void hold_if_marks_would_be_lost(GradedAnswer& graded) {
  for (auto const& row : graded.decision.outdated) {
    if (!graded.score) return;
    bool const loses_added =
        row.add > 0 && !graded.decision.merged.add && *graded.score < graded.max_score;
    if (!loses_added && !(row.score > *graded.score)) continue;
    hold(graded, {fmt::format("It earns {:g}, but the marks set by hand ({:g}) were for an earlier "
                              "file. The instructor must decide again.",
                              *graded.score, row.score.value_or(row.add.value_or(0)))});
  }
}

}  // namespace

void settle(Student& student, course_file::CourseFile const& plan, Terms const& terms) {
  for (auto& graded : student.answers) {
    graded.max_score = max_score_of(*graded.task, terms);
    score_result(graded, terms);
    penalise(graded, plan);
    hold_if_marks_would_be_lost(graded);
    if (auto const& row = graded.decision.merged; row.score || row.excused) {
      if (graded.is_held()) graded.remarks.clear();
      graded.remarks.push_back(
          row.excused
              ? "Excused: " + row.reason
              : fmt::format("Set by hand{}: {}",
                            graded.score ? fmt::format(", in place of {:g}", *graded.score) : "",
                            row.reason));
      graded.status = row.excused ? GradeStatus::excused : GradeStatus::graded;
      graded.score = row.score;
      graded.with_slip_days.clear();
    }
    std::ranges::copy(graded.decision.comments, std::back_inserter(graded.remarks));
  }
}

void check_overrides(std::vector<Student> const& students, Terms const& terms) {
  for (auto const& student : students) {
    for (auto const& graded : student.answers) {
      auto const& row = graded.decision.merged;
      if (!row.score && !row.add) continue;
      auto const most = max_score_of(*graded.task, terms);
      auto const given = std::max(row.score.value_or(0), row.add.value_or(0));
      if (given <= most) continue;
      throw InputError(fmt::format("{}: {} is out of {} here, so it cannot get {:g}.", row.where,
                                   graded.task->lab.name, most, given));
    }
  }
}

}  // namespace lockstep::classroom
