// Turns the code addresses of a journal into lines of the student's file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "session/launch.hpp"

namespace lockstep::session {

class SourceLines {
 public:
  // `names` are what the student's file was called when it was compiled.
  SourceLines(Launch launch, std::vector<std::string> names);

  // Looks up many places with one run of addr2line.
  void learn(std::vector<std::string> const& places);

  // The innermost line of the student's file in a place that has been learnt, or 0.
  int line_of(std::string const& place) const;

 private:
  void look_up(std::string const& object, std::vector<std::string> const& offsets);

  Launch launch_;
  std::vector<std::string> names_;
  std::map<std::string, int> lines_;  // By frame.
};

}  // namespace lockstep::session
