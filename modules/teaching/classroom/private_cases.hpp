// Cases that an instructor adds to a lab and students never see.
#pragma once

#include <string>

#include "course_file/course_file.hpp"
#include "results/lab_result.hpp"

namespace lockstep::classroom {

// Writes the source of a judge that has them, for cmake/labs.cmake to find, and gives its name.
std::string write_private_judge(course::Course const& course, course_file::Task const& task);

// The result as a student may see it. One who can hand in again gets no evidence from a private
// case, since their code could print its input.
LabResult for_student(LabResult result, course_file::Task const& task, bool with_evidence);

}  // namespace lockstep::classroom
