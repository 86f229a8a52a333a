// The parts of a student's report. Each function gives HTML.
#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "results/lab_result.hpp"

namespace lockstep::report {

std::string progress_section(course::Course const& course, std::vector<course::Lab> const& labs);

// The last check of each lab that was started: marks, findings in the source, and pictures.
std::string labs_section(course::Course const& course, std::vector<course::Lab> const& labs);

// What the benchmarks measured for the course's fastest answer to this lab, if they have one.
std::string record_to_beat(course::Course const& course, course::Lab const& lab);

// The source with each finding under its line. Those with no such line come first.
std::string listing(std::string const& source, std::vector<Finding> const& findings);

// A kernel that was timed against the memory's bandwidth.
struct Point {
  std::string lab;
  std::string preset;
  double intensity = 0;
  double share = 0;
};
std::vector<Point> points_of(course::Course const& course, std::vector<course::Lab> const& labs);

// `ceilings` is what `lab machine --json` printed. Throws InputError if it is not.
std::string rooflines(std::string const& ceilings, std::vector<Point> const& points);

// The kernel's most wasteful access and branch, lane by lane.
std::string warp_view(KernelCounts const& kernel, std::vector<std::string> const& source);

}  // namespace lockstep::report
