// What an instructor or an author makes from the course. All throw InputError or Fault.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course_file/course_file.hpp"
#include "publishing/bundle.hpp"

namespace lockstep::publishing {

// A course that works on its own: the syllabus's labs as starters, with no solution, private case
// or withheld hint.
Bundle student_copy(course::Course const& course, course_file::CourseFile const& syllabus);

// Makes or updates a git repository of that copy. Gives the files that it left alone because
// somebody had edited them there.
std::vector<std::string> hand_out(Bundle const& copy, std::filesystem::path const& folder);

// What a platform needs to grade the syllabus's labs.
Bundle gradescope_package(course::Course const& course, course_file::CourseFile const& syllabus);
Bundle prairielearn_package(course::Course const& course, course_file::CourseFile const& syllabus,
                            std::string const& image);
Bundle actions_package(course::Course const& course, course_file::CourseFile syllabus);

// The files of a new lab, named TRACK/NAME, from the course's root.
Bundle new_lab(course::Course const& course, std::string const& track_and_name);

}  // namespace lockstep::publishing
