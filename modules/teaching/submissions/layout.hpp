// Whose each entry of a download is, told from its name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "submissions/entries.hpp"
#include "submissions/submissions.hpp"

namespace lockstep::submissions {

constexpr char const* gradescope_metadata = "submission_metadata.yml";

struct Place {
  Submission owner;                // With no files yet.
  std::vector<std::string> parts;  // The path within the submission. None for its own folder.
};

class Layout {
 public:
  Layout(std::vector<Entry> const& entries, IsEnrolled is_enrolled);

  // None for what belongs to no student.
  std::optional<Place> place(Entry const& entry) const;

  // The entry's name at the level where students are, or empty if it is above that or is litter.
  std::string top_name(Entry const& entry) const;

 private:
  std::vector<std::string> wrapper_;  // The folders around the whole class.
  IsEnrolled is_enrolled_;
  bool canvas_ = false;
};

}  // namespace lockstep::submissions
