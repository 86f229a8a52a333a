// The result of grading one answer: what `check` and `grade` print, and `class` stores.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/verdicts.hpp"

namespace lockstep {

// The Right and Portable cases on one preset.
struct Run {
  std::string preset;
  std::string kokkos;
  std::string source;  // Where that Kokkos came from.
  Status status = Status::not_run;
  std::string reason;
  bool complete = false;  // Every case ran.
  int passed = 0;
  int cases = 0;
  std::string settings;  // Such as "1, 3 and 4 threads".
};

// Marks that are earned together, or not at all.
struct Mark {
  std::string part;  // "right", "portable" or "efficient"
  std::string name;
  int marks = 0;
  Status status = Status::not_run;
  std::string reason{};  // What was measured, or why the marks were lost or not assessed.
  bool timed = false;
  std::optional<double> value{};
};

struct LabResult {
  std::string lab;
  std::string track;
  std::string title;
  std::string file;  // As the user would name it.
  std::uint64_t seed = 0;
  std::string isolation = "none";
  bool correct = false;
  bool complete = false;
  std::vector<Run> runs;
  std::vector<Mark> marks;
  std::vector<Finding> findings;
  std::vector<std::string> notes;
  std::string unverified{};                   // Why a checker could not check this answer, if so.
  std::vector<std::string> review_reasons{};  // Why a person must read it before its marks count.

  bool has_error() const;
  bool has_run() const;
  std::optional<int> score() const;  // None after an error.
  int max_score() const;
  int not_assessed() const;
};

int exit_status(std::vector<LabResult> const& results);

// {"format": 1, "labs": [...]}, as docs/commands.md describes it.
std::string to_json_text(std::vector<LabResult> const& results);
std::vector<LabResult> results_from_json(std::string const& text);  // Throws InputError.

}  // namespace lockstep
