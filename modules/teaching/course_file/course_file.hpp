// The course file: what is set, what it is worth and when it is due. docs/course-file.md has its
// keys.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::course_file {

struct Task {
  course::Lab lab;
  double weight = 1;
  std::optional<std::time_t> due{};
  bool hints = true;
  std::string private_cases{};  // C++ that is added to the end of check.cpp.
};

struct Extension {
  std::string student;
  std::string lab;  // Empty: every lab.
  double days = 0;
  std::optional<std::time_t> until{};
};

struct LatePolicy {
  double percent_a_day = 0;  // For each day begun.
  double grace_minutes = 0;
  std::optional<int> most_days{};  // Later work earns nothing.
};

struct Penalty {
  double share_kept = 1;
  std::string reason{};  // Empty if the work was on time.
};

struct CourseFile {
  std::string name;
  std::vector<Task> tasks;
  std::vector<std::string> presets;
  bool timing = true;
  std::optional<int> seed;
  LatePolicy late;
  std::vector<Extension> extensions;

  std::vector<course::Lab> labs() const;
  bool penalises(Task const& task) const;

  // `names` are all that one student goes by, such as an id and an e-mail address.
  Penalty penalty(Task const& task, std::vector<std::string> const& names,
                  std::time_t submitted) const;
};

// Reads `file`, or if that is empty the course's course.toml if there is one. `names`, of labs and
// tracks, choose what is set; with none it is what the file lists, which may be nothing. The file's
// time zone becomes local time. Throws InputError.
CourseFile read_course_file(course::Course const& course, std::filesystem::path file,
                            std::vector<std::string> const& names);

// A course file that gives the same marks. It looks for private cases in private/<lab>.cpp.
std::string to_toml(CourseFile const& syllabus);

int draw_seed();

}  // namespace lockstep::course_file
