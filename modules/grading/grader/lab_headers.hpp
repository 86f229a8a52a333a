// The lab's headers that an answer is built with.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace lockstep::grader {

struct LabHeaders {
  std::map<std::string, std::string> texts;  // By file name.
  std::vector<std::string> ignored;          // Headers of the lab's folder that are changed or new.
};

// As they are in the lab's folder. Those of the judge's oracle are left out.
LabHeaders current_headers(course::Lab const& lab);

// As the course supplied them, which is what an instructor builds an answer with. They come from
// the lab's .stock folder, or else from git. They are the current ones if neither has them, or if
// git shows that an author is changing the lab.
LabHeaders stock_headers(course::Lab const& lab);

}  // namespace lockstep::grader
