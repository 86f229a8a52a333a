// Fills one column of an instructor's own export, from Canvas, Moodle, Gradescope or a spreadsheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gradebook/roster.hpp"

namespace lockstep::gradebook {

struct Grade {
  Person person;
  std::optional<double> share;  // Of the maximum. None leaves the cell as it is.
};

struct Filled {
  std::string bytes;
  std::size_t count = 0;
  std::vector<std::string> not_in_gradebook;
  std::vector<std::string> not_handed_in;
  std::vector<std::string> left_alone;  // Excused, or with no mark yet.
};

class Gradebook : public Roster {
 public:
  // `out_of` is the column's maximum, where the file does not give it. Throws InputError.
  Gradebook(std::string const& name, std::string const& bytes, std::string const& column,
            std::optional<double> out_of = {});

  Filled fill(std::vector<Grade> const& grades) const;

 private:
  std::string maximum_text(csv::Row const& row) const;
  double maximum(csv::Row const& row) const;
  char decimal_mark() const;

  std::size_t column_;
  std::optional<double> out_of_;
};

}  // namespace lockstep::gradebook
