// Fills one column of an instructor's own export, from Canvas, Moodle, Gradescope or a spreadsheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/csv.hpp"

namespace lockstep::gradebook {

// Numbers of different kinds can be equal by chance, so each is looked for only in its own column.
enum class IdKind { any, canvas_user, moodle_participant, school };

struct Person {
  std::string id;
  IdKind kind = IdKind::any;
  std::string email{};
};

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

class Gradebook {
 public:
  // `out_of` is the column's maximum, where the file does not give it. Throws InputError.
  Gradebook(std::string name, std::string bytes, std::string const& column,
            std::optional<double> out_of = {});

  Filled fill(std::vector<Grade> const& grades) const;

  // What a Moodle worksheet says of when they handed in, or empty.
  std::string time_of(Person const& person) const;

 private:
  void find_identities();
  std::vector<csv::Row const*> rows_of(Person const& person) const;
  std::string maximum_text(csv::Row const& row) const;
  double maximum(csv::Row const& row) const;
  char decimal_mark() const;
  std::string label(csv::Row const& row) const;

  csv::Sheet sheet_;
  std::size_t column_ = 0;
  std::optional<double> out_of_;
  std::optional<csv::Row> points_possible_;
  std::vector<std::pair<std::size_t, IdKind>> identities_;
};

}  // namespace lockstep::gradebook
