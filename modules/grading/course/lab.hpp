// A lab, as its folder and its lab.toml describe it. docs/authors.md gives the file's format.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::course {

constexpr std::size_t hints_a_task = 3;  // For a lab, or for each milestone of a project.

// A group of cases, the TEST(name, ...) of check.cpp, whose marks are earned together.
struct Group {
  std::string name;
  int marks = 0;
};

// One Efficient mark: TEST(efficient, name) measures a value, which must keep to a bound.
struct Target {
  std::string name;
  int marks = 0;
  std::string measures;  // What the value is, such as "share of the triad's bandwidth".
  std::optional<double> at_least;
  std::optional<double> at_most;
  bool timed = false;
  std::vector<std::string> presets;  // Where it can be judged.
  std::string advice;                // What a student who misses it is told.
};

// The problem that `lab scale` gives to TEST(scale, ...).
struct Scale {
  std::string unit;  // What `size` counts, in the plural.
  double size = 0;
  int steps = 0;
  std::array<int, 2> count_on{};  // Two counts of ranks that are laid out in the same shape.
};

struct Lab {
  std::string name;
  std::string track;
  std::filesystem::path folder;
  std::string title;
  int order = 0;  // Its place in its track.
  int minutes = 0;
  std::vector<std::string> after;  // The labs that it builds on.
  std::vector<std::string> presets;
  std::vector<std::string> needs;  // "mpi", "kernels"
  std::vector<std::string> hints;
  std::vector<Group> right;
  int portable_marks = 0;
  std::vector<Target> efficient;
  std::string explain;      // The case of whole warps that `lab explain` runs.
  bool remarks = false;     // Whether a check shows the compiler's vectorisation remarks.
  double seconds = 0;       // The time limit of one call.
  bool milestones = false;  // Whether the groups of `right` are steps to be taken in order.
  std::optional<Scale> scale;

  std::filesystem::path answer() const { return folder / (name + ".cpp"); }
  std::filesystem::path starter() const { return folder / (name + ".starter"); }
  bool uses_mpi() const;
  int max_score() const;

  // A group's place among the milestones. It is 0 for any other group, and in a lab without them.
  std::size_t milestone_of(std::string const& group) const;
};

// Throws InputError with the file, line and key of whatever is wrong.
Lab read_lab(std::filesystem::path const& folder);

}  // namespace lockstep::course
