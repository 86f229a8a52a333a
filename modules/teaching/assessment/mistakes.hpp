// Find-the-mistake questions, from the wrong answers that the course checks itself with.
#pragma once

#include <string>
#include <vector>

#include "assessment/paper.hpp"
#include "course/course.hpp"

namespace lockstep::assessment {

struct Mistake {
  std::string lab;
  std::string title;
  std::string header;  // The lab's own, which says what the code must do.
  std::string code;    // Without comments, which would give the mistake away.
  std::vector<Step> steps;
};

// `count` for each version. No two versions share one, and no version has two from one lab, because
// each would show the other's answer. Throws InputError if the labs have too few.
std::vector<std::vector<Mistake>> draw_mistakes(course::Course const& course,
                                                std::vector<course::Lab> const& labs,
                                                std::size_t count, std::size_t versions, int seed);

}  // namespace lockstep::assessment
