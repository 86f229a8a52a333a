// How a case ends, and what it tells the student on the way.
#pragma once

#include <string>

namespace lockstep::judge {

// Ends the case with a finding. docs/marks.md lists the kinds.
[[noreturn]] void fail(std::string const& kind, std::string const& message,
                       std::string const& cause = {});

// Ends the case with a wrong_answer unless `holds`.
void expect(bool holds, std::string const& message, std::string const& cause = {});

[[noreturn]] void not_run(std::string const& reason);

// Names the likely cause, should this call's reply go on to fail and `evidence` be true. The first
// suspicion stands.
void suspect(bool evidence, std::string const& cause);

// A line for the student, shown whether the case passes or not.
void note(std::string const& text);

}  // namespace lockstep::judge
