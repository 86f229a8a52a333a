// A graded class, in each of the forms that people and programs read.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "classroom/student.hpp"

namespace lockstep::class_report {

using classroom::GradedAnswer;
using classroom::Student;

struct Report {
  course_file::CourseFile const& plan;
  classroom::Terms const& terms;
  std::vector<Student> const& students;
  std::vector<std::string> notices{};              // For the instructor alone.
  std::vector<classroom::Change> changes{};        // Of this run.
  std::map<std::string, std::string> solutions{};  // By lab, where the course has them.
};

using Files = std::map<std::string, std::string>;  // Contents by name.

// All that write_report() puts in its folder.
std::vector<std::string> const& report_names();

// Writes the report, the record, and `more` files. The old ones are replaced only after all of the
// new ones are written, so that a full disk cannot leave some of each.
void write_report(Report const& report, classroom::Record const& record, Files const& more,
                  std::filesystem::path const& folder);
void write_together(Files const& files, std::filesystem::path const& folder);

// The pages under the names with which Canvas or Moodle takes them back. Others have none.
Files feedback_to_upload(Report const& report, classroom::Record const& record);

// Students with no work are left out, so that their cells stay as they were.
std::vector<gradebook::Grade> grades_of(std::vector<Student> const& students);
std::string filled_gradebook(gradebook::Gradebook const& book,
                             std::vector<gradebook::Grade> const& grades,
                             classroom::Notices& notices);

std::string grades_csv(std::vector<Student> const& students);
std::string result_json(Student const& student);
std::string junit_xml(Student const& student, classroom::Terms const& terms);
std::string feedback_page(Report const& report, Student const& student);
// For a page that every member of a group receives: the checks of their work, and nothing personal.
std::string group_page(Report const& report, Student const& member);
std::string read_these(Report const& report);  // A section of the class page.
std::string link_to(Student const& student);
std::string class_page(Report const& report);

}  // namespace lockstep::class_report
