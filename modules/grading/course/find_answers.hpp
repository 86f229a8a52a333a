// Finds a lab's answer anywhere under a folder, by its file name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::course {

constexpr std::size_t most_answer_bytes = 1 << 20;

// Whether a folder of this name holds no answer. `beside_labs`: it is in a copy of the course.
bool is_passed_over(std::string const& name, bool beside_labs);

// Whether a file of this name answers the lab.
bool is_named_for(std::string const& file_name, std::string const& lab);

// The C++ files under `folder`, leaving out hidden folders, build folders and the course's own
// solutions and examples.
std::vector<std::filesystem::path> source_files_under(std::filesystem::path const& folder);

// Those named as people hand them in: dot.cpp, Dot.CPP, dot-1.cpp, dot (2).cpp. Of files with the
// same contents only the first is kept, so more than one is a real doubt.
std::vector<std::filesystem::path> answers_among(std::vector<std::filesystem::path> const& files,
                                                 std::string const& lab);

}  // namespace lockstep::course
