// Builds one version of the zoo and runs it, as far as this machine allows.
#pragma once

#include <string>

#include "course/course.hpp"
#include "zoo/versions.hpp"

namespace lockstep::zoo {

struct Trial {
  std::string status;  // "pass", "fail" or "not-run"
  bool compiled = false;
  std::string detail{};  // Where it ran, or else why it did not pass.
};

Trial try_version(course::Course const& course, Version const& version);

}  // namespace lockstep::zoo
