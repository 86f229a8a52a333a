// The weeks of a term, from docs/syllabus.toml, which explains each key.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::progress {

struct SyllabusWeek {
  std::string title;
  std::string lecture;  // From the course's root. Empty in a week that has none.
  std::vector<std::string> core;
  std::vector<std::string> further;
};

// In order, from week 1. Empty if the course has no such file. Throws InputError.
std::vector<SyllabusWeek> read_syllabus(std::filesystem::path const& course_root);

}  // namespace lockstep::progress
