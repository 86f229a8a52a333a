// Gathers one student's files, within limits.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "submissions/entries.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::submissions {

bool is_source(std::string const& name);
bool is_header(std::string const& name);

// It reads the files that may be code and lists the others. It leaves out build folders, and the
// course's own files in a copy of the course.
class FileCollector {
 public:
  explicit FileCollector(std::vector<std::string> labs) : labs_(std::move(labs)) {}

  // `entry` has its path within the submission. What is wrong with it refuses this student alone.
  void add(Entry const& entry);

  // Sets the files, or the refusal.
  void deliver(Submission& submission) const;

 private:
  using Parts = std::vector<std::string>;

  void take(Entry const& entry, Parts const& archives_above, int depth);
  void keep(Entry const& entry, Parts const& parts);
  bool names_a_lab(std::string const& name) const;
  bool is_passed_over(Parts const& parts) const;

  std::vector<std::string> labs_;
  std::vector<std::pair<Parts, File>> files_;
  std::set<Parts> course_copies_;
  std::string refusal_;
  std::uint64_t declared_bytes_ = 0;
  std::uint64_t archive_bytes_ = 0;
  std::size_t kept_bytes_ = 0;
  std::size_t entries_ = 0;
};

}  // namespace lockstep::submissions
