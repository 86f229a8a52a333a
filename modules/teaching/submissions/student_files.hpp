// Gathers one student's files, within limits.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "submissions/entries.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::submissions {

class Haul {
 public:
  explicit Haul(std::vector<std::string> labs) : labs_(std::move(labs)) {}

  // `entry` has its path within the submission. What is wrong with it refuses this student alone.
  void add(Entry const& entry);

  // Sets the files, or the refusal.
  void deliver(Submission& submission) const;

 private:
  using Parts = std::vector<std::string>;

  void take(Entry const& entry, Parts const& archives_above, int depth);
  void keep(Entry const& entry, Parts const& parts);
  bool is_passed_over(Parts const& parts) const;

  std::vector<std::string> labs_;
  std::vector<std::pair<Parts, File>> files_;
  std::set<Parts> course_copies_;
  std::string refusal_;
  std::uint64_t unpacked_bytes_ = 0;
  std::size_t kept_bytes_ = 0;
  std::size_t entries_ = 0;
};

}  // namespace lockstep::submissions
