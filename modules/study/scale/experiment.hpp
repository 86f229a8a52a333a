// Runs one answer through its lab's TEST(scale, ...), with the grader's own judge and limits.
#pragma once

#include <string>
#include <vector>

#include "grader/grader.hpp"
#include "scale/study.hpp"

namespace lockstep::scale {

// The answer is at fault.
struct Shortfall {
  std::string summary;
  std::string findings;  // As `lab check` prints them.
};

// Its functions throw Shortfall, or Fault if the preset cannot run here.
class Experiment {
 public:
  // Builds the answer and checks it: the speed of a wrong answer means nothing.
  Experiment(course::Course const& course, course::Lab lab, grader::Answer answer,
             std::string const& preset);

  Point time(ScaleRun const& run) const;
  Traffic count(int ranks, double size) const;
  Link fit_link(int ranks) const;  // For pingpong: between the first rank and the last.

 private:
  Counts figures(ScaleRun const& run, std::string const& preset, bool timed) const;
  [[noreturn]] void fall_short(std::string const& summary,
                               std::vector<Finding> const& findings) const;

  course::Lab lab_;
  grader::Answer answer_;
  std::string preset_;
  grader::Grader grader_;
};

}  // namespace lockstep::scale
