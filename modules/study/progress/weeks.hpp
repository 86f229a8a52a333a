// When each lab comes in a term, and which labs are core. docs/syllabus.toml holds that.
#pragma once

#include <map>
#include <string>

#include "course/course.hpp"

namespace lockstep::progress {

struct Week {
  int number = 0;
  std::filesystem::path lecture;  // Empty in a week that has none.
};

struct Place {
  Week week;
  bool core = false;
};

// By the lab's name. A lab that the syllabus leaves out has no place.
std::map<std::string, Place> places_in_term(course::Course const& course);

}  // namespace lockstep::progress
