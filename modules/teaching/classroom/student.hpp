// A class: each student's answer to each lab, and the mark that it earns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/overrides.hpp"
#include "classroom/people.hpp"
#include "classroom/terms.hpp"
#include "course_file/course_file.hpp"
#include "results/lab_result.hpp"

namespace lockstep::classroom {

enum class GradeStatus { graded, missing, review, error, excused };
std::string name_of(GradeStatus status);

struct GradedAnswer {
  course_file::Task const* task = nullptr;
  submissions::Choice choice{};
  std::string sha256{};     // Of the work as it was handed in, before the instructor chose a file.
  bool is_awaited = false;  // An earlier run graded a file that the record does not have.
  std::optional<std::size_t> upload{};
  HandIn hand_in{};
  std::vector<std::string> names{};    // Of the student and their group, for extensions.
  std::vector<std::string> history{};  // A line for each version that was handed in.
  Decision decision{};
  std::optional<LabResult> result{};

  // What settle() makes of those.
  GradeStatus status = GradeStatus::missing;
  std::optional<double> score{};
  int max_score = 0;
  int earned = 0;  // From the checks alone.
  std::string lateness{};
  std::vector<double> with_slip_days{};  // The score after one slip day, after two, and so on.
  std::vector<std::string> remarks{};    // Whatever else affects the score.

  bool is_held() const { return status == GradeStatus::review || status == GradeStatus::error; }
};

struct Student : Person {
  std::vector<GradedAnswer> answers{};  // In the order of the course file.
  std::vector<submissions::File> passed_over{};

  // Weighted, without excused labs. There is no total while any answer is held.
  std::optional<double> total() const;
  double max_total() const;

  std::string file_name() const;  // The id, made safe as one and still theirs alone.
};

// Every student of the record, by id, with the answers to grade. It notes in the record which file
// each new override judged. An override's file may be in `folder`. `plan` must outlive the result.
// Throws InputError.
std::vector<Student> students_of(Record& record, Sheets const& sheets,
                                 course_file::CourseFile const& plan,
                                 std::vector<Override> const& overrides,
                                 std::filesystem::path const& folder, Notices& notices);

// From results to scores, with late penalties and marks set by hand.
void settle(Student& student, course_file::CourseFile const& plan, Terms const& terms);

// Throws InputError if a mark set by hand is above its lab's maximum.
void check_overrides(std::vector<Student> const& students, Terms const& terms);

}  // namespace lockstep::classroom
