// A graded class, in each of the forms that people and programs read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "classroom/roster.hpp"

namespace lockstep::class_report {

using classroom::Paper;
using classroom::Student;

struct Report {
  course_file::CourseFile const& syllabus;
  classroom::Terms const& terms;
  std::vector<Student> const& students;
  std::vector<std::string> notices{};  // For the instructor alone.
};

// All that write_report() puts in its folder.
std::vector<std::string> const& report_names();

// Also removes what an earlier report wrote about papers that are gone.
void write_report(Report const& report, std::filesystem::path const& folder);

std::string grades_csv(std::vector<Student> const& students);
std::string result_json(Student const& student);
std::string junit_xml(Student const& student, classroom::Terms const& terms);
std::string feedback_page(Report const& report, Student const& student);
std::string class_page(Report const& report);

}  // namespace lockstep::class_report
