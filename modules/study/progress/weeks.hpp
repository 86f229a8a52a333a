// The term's table in docs/syllabus.md, which says when each lab comes and which labs are core.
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

// By the lab's name. A lab that the table leaves out has no place, and nor has any without a table.
std::map<std::string, Place> places_in_term(course::Course const& course);

}  // namespace lockstep::progress
