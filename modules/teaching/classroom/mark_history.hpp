// Compares a run's marks with those of the run before, and keeps released marks as they were.
#pragma once

#include <vector>

#include "classroom/student.hpp"

namespace lockstep::classroom {

// Puts the settled marks into the record, and gives those that changed. A frozen mark goes back to
// what it was, unless its overrides changed. `freeze` freezes every graded mark.
std::vector<Change> record_marks(Record& record, std::vector<Student>& students, bool freeze,
                                 std::string const& now, Notices& notices);

void unfreeze(Record& record);

}  // namespace lockstep::classroom
