// One student's marks in the words of each platform.
#pragma once

#include <string>

#include "classroom/roster.hpp"

namespace lockstep::autograde {

// Who handed in, and when, from Gradescope's submission_metadata.json. A group's work is held to
// the latest deadline of its members. Throws Fault.
void read_gradescope_metadata(std::string const& json, submissions::Submission& submission,
                              course_file::CourseFile& syllabus);

std::string gradescope_results(classroom::Student const& student, classroom::Terms const& terms);

// Of the first paper: a question has one lab.
std::string prairielearn_results(classroom::Student const& student, classroom::Terms const& terms);

std::string markdown_summary(classroom::Student const& student);

}  // namespace lockstep::autograde
