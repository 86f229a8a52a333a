// Gets a result for every answer of a class, and keeps each one as soon as it is known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/sandboxed_grader.hpp"
#include "classroom/student.hpp"
#include "classroom/terms.hpp"

namespace lockstep::classroom {

class Marking {
 public:
  // Settles the terms in `folder`, or requires `plan` to keep to those settled
  // before. `regrade` forgets the results and all of the terms but the seed.
  Marking(course::Course course, course_file::CourseFile const& plan, fs::path folder,
          IsolationOptions isolation, bool regrade);

  // Sets the result of each answer, and says how many were not known before.
  std::size_t mark(std::vector<Student>& students, int jobs);

  // For several machines that share the folder. One tries the solutions, each then checks its own
  // share of the answers, and mark() finds their results.
  void try_solutions(int jobs);
  void check_share(std::vector<Student> const& students, int share, int shares, int jobs);

  Terms const& terms() const { return terms_; }
  SandboxedGrader const& sandboxed();

 private:
  // Students with the same file share one.
  struct Job {
    course::Lab const* lab;
    std::string text;
    std::string key;
    std::optional<LabResult> checked{};
    std::optional<LabResult> timed{};
  };

  Job job_for(course::Lab const& lab, std::string const& text) const;
  void check(Job& job);
  void check_all(std::vector<Job*> const& unknown, int jobs);
  void time(Job& job);
  bool needs_timing(Job const& job) const;
  std::optional<Job> try_solution(course::Lab const& lab);
  void settle_timing(course::Lab const& lab);

  course::Course course_;
  course_file::CourseFile const& plan_;
  fs::path folder_;
  IsolationOptions isolation_;
  Terms terms_;
  std::map<std::string, std::string> checks_;  // By lab, a digest of all that judges it.
  std::optional<SandboxedGrader> sandboxed_;
};

}  // namespace lockstep::classroom
