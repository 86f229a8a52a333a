// A small, whole lab for an author to turn into their own.
#include <fmt/core.h>

#include <algorithm>

#include "publishing/publishing.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::publishing {
namespace {

bool is_plain(std::string const& name) {
  return !name.empty() && name.size() <= 32 && name[0] >= 'a' && name[0] <= 'z' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

}  // namespace

Bundle new_lab(course::Course const& course, std::string const& track_and_name) {
  auto const slash = track_and_name.find('/');
  auto const track = track_and_name.substr(0, slash);
  auto const name = slash == std::string::npos ? "" : track_and_name.substr(slash + 1);
  if (!is_plain(track) || !is_plain(name)) {
    throw InputError(
        "Give TRACK/NAME, such as threads/clamp. Each is up to 32 lower-case letters, "
        "digits and _, and starts with a letter.");
  }
  if (contains({"check", "driver", "lab", "lockstep"}, name) || name.ends_with("_oracle")) {
    throw InputError(
        fmt::format("\"{}\" would clash with the course's own files. Choose another name.", name));
  }
  auto const folder = fs::path("labs") / track / name;
  auto const solutions = fs::path("solutions") / track / name;
  int order = 10;
  bool taken =
      name == track || fs::exists(course.root / folder) || fs::exists(course.root / solutions);
  for (auto const& lab : course.labs()) {
    taken = taken || lab.name == name || lab.track == name || lab.name == track;
    if (lab.track == track) order = std::max(order, lab.order + 10);
  }
  if (taken) {
    throw InputError(
        fmt::format("A lab or a track already has a name of {}. Choose another.", track_and_name));
  }

  std::map<std::string, std::string> const values{{"NAME", name}, {"ORDER", std::to_string(order)}};
  auto const filled = [&](std::string const& file) {
    return from_template(course, "lab/" + file + ".in", values);
  };
  Bundle files{{folder / (name + ".cpp"), filled("starter.cpp")},
               {folder / (name + ".starter"), filled("starter.cpp")},
               {folder / (name + ".hpp"), filled("contract.hpp")},
               {solutions / (name + ".cpp"), filled("solution.cpp")},
               {solutions / "variants.toml", filled("variants.toml")}};
  for (auto const* file : {"README.md", "check.cpp", "driver.cpp", "lab.toml"}) {
    files[folder / file] = filled(file);
  }
  return files;
}

}  // namespace lockstep::publishing
