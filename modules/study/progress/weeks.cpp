#include "progress/weeks.hpp"

#include "progress/syllabus.hpp"

namespace lockstep::progress {

std::map<std::string, Place> places_in_term(course::Course const& course) {
  std::map<std::string, Place> places;
  int number = 0;
  for (auto const& planned : read_syllabus(course.root)) {
    Week const week{++number, planned.lecture.empty() ? "" : course.root / planned.lecture};
    for (auto const& lab : planned.further) {
      places[lab] = {week, false};
    }
    for (auto const& lab : planned.core) {
      places[lab] = {week, true};
    }
  }
  return places;
}

}  // namespace lockstep::progress
