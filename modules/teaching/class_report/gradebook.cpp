// The copy of the instructor's gradebook.
#include <fmt/core.h>

#include "class_report/class_report.hpp"

namespace lockstep::class_report {

std::string filled_gradebook(gradebook::Gradebook const& book,
                             std::vector<gradebook::Grade> const& grades,
                             classroom::Notices& notices) {
  auto const filled = book.fill(grades);
  notices.push_back(fmt::format("Marks filled in the gradebook: {}", filled.count));
  classroom::notice(notices, "Handed in, but not in the gradebook", filled.not_in_gradebook);
  classroom::notice(notices, "In the gradebook, but handed nothing in", filled.not_handed_in);
  classroom::notice(notices, "Left as they were in the gradebook", filled.left_alone);
  return filled.bytes;
}

std::vector<gradebook::Grade> grades_of(std::vector<Student> const& students) {
  std::vector<gradebook::Grade> grades;
  for (auto const& student : students) {
    bool has_work = !student.uploads.empty();
    for (auto const& graded : student.answers) {
      has_work |= graded.status == classroom::GradeStatus::graded;
    }
    if (!has_work) continue;
    auto& grade = grades.emplace_back(gradebook::Grade{student.listed_as, {}});
    if (student.total() && student.max_total() > 0)
      grade.share = *student.total() / student.max_total();
  }
  return grades;
}

}  // namespace lockstep::class_report
