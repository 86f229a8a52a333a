// What the course claims about each lab, as things that can be tried.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/variants.hpp"
#include "grader/grader.hpp"

namespace lockstep::self_check {

struct Outcome {
  Status status;
  std::string summary;
  std::string detail{};  // The findings, as a student would see them.
};

struct Claim {
  std::string lab;
  std::string name;
  bool timed;
  std::function<Outcome()> test;
};

// `grader` has been prepared for every preset that is to be tried, and outlives the claims.
std::vector<Claim> claims_about(course::Course const& course, course::Lab const& lab,
                                grader::Grader const& grader);

}  // namespace lockstep::self_check
