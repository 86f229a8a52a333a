// What a student has done so far: each lab's last and best results, and the hints that were read.
#pragma once

#include <optional>
#include <vector>

#include "course/course.hpp"
#include "progress/weeks.hpp"
#include "results/lab_result.hpp"

namespace lockstep::progress {

enum class Stage { not_started, started, unverified, right, done };

// How far one result takes its lab. `done` is right with no mark lost.
Stage stage_of(LabResult const& result);

class Progress {
 public:
  explicit Progress(course::Course const& course);

  void record(LabResult const& result) const;
  std::optional<LabResult> last_result(course::Lab const& lab) const;
  std::optional<LabResult> best_result(course::Lab const& lab) const;

  // By the best result, so that a failed experiment does not undo a solved lab.
  Stage stage(course::Lab const& lab) const;

  // The first lab that does not pass yet and whose prerequisites do, taking the syllabus's core
  // labs before the others. None when all are right.
  std::optional<course::Lab> next(std::vector<course::Lab> const& labs) const;

  // The lab whose file was saved last, among those started, or else next().
  std::optional<course::Lab> current(std::vector<course::Lab> const& labs) const;

  // Where the syllabus puts the lab. One that it leaves out is in week 0, and is not core.
  Place place(course::Lab const& lab) const;

  int hints_read(course::Lab const& lab) const;
  void set_hints_read(course::Lab const& lab, int count) const;

 private:
  std::optional<LabResult> best_of(std::string const& lab) const;

  std::filesystem::path folder_;
  std::map<std::string, Place> places_;
};

// Whether the student's file is still as it was handed out.
bool is_untouched(course::Lab const& lab);

}  // namespace lockstep::progress
