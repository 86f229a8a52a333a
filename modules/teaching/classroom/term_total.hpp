// Totals a term's assignments, with slip days and dropped labs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/record.hpp"
#include "course_file/course_file.hpp"

namespace lockstep::classroom {

struct Assignment {
  std::string name;
  Record record;
};

struct TermTotal {
  std::string id, name, email;
  std::optional<double> total{};  // None while any mark is held.
  double max_total = 0;
  int slip_days_used = 0;
  std::vector<std::string> notes{};
};

// Slip days are spent in the order of `assignments`. Throws InputError if their students cannot be
// matched.
std::vector<TermTotal> total_term(std::vector<Assignment> const& assignments,
                                  course_file::TermPolicy const& policy);

}  // namespace lockstep::classroom
