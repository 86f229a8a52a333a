// A class: each student's answer to each lab, and the mark that it comes to.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/overrides.hpp"
#include "classroom/terms.hpp"
#include "course_file/course_file.hpp"
#include "results/lab_result.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::classroom {

enum class Standing { graded, missing, review, error };
std::string name_of(Standing standing);

struct Paper {
  course_file::Task const* task = nullptr;
  submissions::Choice choice{};
  Override by_hand{};
  std::optional<LabResult> result{};

  // What settle() makes of those.
  Standing standing = Standing::missing;
  std::optional<double> score{};
  int max_score = 0;
  std::vector<std::string> remarks{};  // Whatever else bears on the score.
};

struct Student {
  submissions::Submission submission;
  std::vector<Paper> papers{};  // In the order of the syllabus.

  // Weighted. There is no total while any paper has no score.
  std::optional<double> total() const;
  double max_total() const;

  std::string file_name() const;  // The id, made safe as one and still theirs alone.
};

// `syllabus` must outlive the result. Throws InputError for an override that fits nobody.
std::vector<Student> call_roll(std::vector<submissions::Submission> submissions,
                               course_file::CourseFile const& syllabus,
                               std::vector<Override> const& overrides);

// From results to scores, with late penalties and marks set by hand.
void settle(Student& student, course_file::CourseFile const& syllabus, Terms const& terms);

// Throws InputError if a mark set by hand is above its lab's maximum.
void check_overrides(std::vector<Student> const& students, Terms const& terms);

}  // namespace lockstep::classroom
