// Where a copy of the course keeps things, and the labs in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/lab.hpp"

namespace lockstep::course {

struct Course {
  std::filesystem::path root;   // Holds labs/ and CMakeLists.txt.
  std::filesystem::path build;  // Holds one CMake build folder a preset, and tools/.

  // From LOCKSTEP_ROOT, which the launcher sets, and LOCKSTEP_BUILD_DIR (default: root/build).
  static Course from_environment();

  std::vector<std::string> lab_names() const;

  // Reads only that lab, so another's broken lab.toml is no obstacle. A misspelt name is an
  // InputError that offers the nearest.
  Lab lab(std::string const& name) const;

  // The named labs and tracks, or with no names every lab, in teaching order.
  std::vector<Lab> labs(std::vector<std::string> const& names = {}) const;

  std::filesystem::path solution_folder(Lab const& lab) const;
  std::filesystem::path solution(Lab const& lab) const;

  // A student's progress and backups. Unlike `build`, it is not safe to delete.
  std::filesystem::path state() const;
};

}  // namespace lockstep::course
