// What a judge concludes, and hands to the grader.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep {

enum class Status { pass, fail, not_run, error };
std::string name_of(Status status);  // "pass", "fail", "not-run" or "error"

struct Finding {
  std::string kind;
  std::string message;
  int line = 0;           // In the student's file, or 0 where no line is to blame.
  std::string cause{};    // Only when the evidence supports one.
  std::string output{};   // What the compiler or the student's program printed.
  std::string setting{};  // Such as "4 threads, 1009 elements".
  std::string preset{};
  std::string case_name{};
  std::uint64_t seed = 0;
  std::string file{};
  std::string group{};  // Of its case. It is not stored.
};

// One run of a lab's TEST(scale, ...), whose figures come back as its verdict's counts.
struct ScaleRun {
  int ranks = 1;
  int threads = 1;
  double size = 0;
  int steps = 0;
};

using Counts = std::map<std::string, double>;

// The model GPU's counts for one line of one kernel.
struct SiteCounts {
  std::string kind;
  int line = 0;
  std::string view;
  Counts counts;
  std::vector<std::int64_t> lanes;
};

struct KernelCounts {
  std::string label;
  Counts counts;
  std::vector<SiteCounts> sites;
};

// One case, over every count of threads and ranks that it ran on.
struct CaseVerdict {
  std::string group;
  std::string name;
  Status status = Status::not_run;
  std::string reason{};  // Why it was not run, or the error.
  std::vector<Finding> findings{};
  std::optional<double> value{};  // What an Efficient case measured.
  std::vector<std::string> notes{};
  std::vector<KernelCounts> kernels{};  // Of its last call, when the judge is asked to keep them.
  Counts counts{};                      // Likewise.
};

struct Verdicts {
  std::vector<CaseVerdict> cases;
  std::string settings;  // Such as "1, 3 and 4 threads".

  // Set when the driver never said hello. Either the machine or the student's code may be to blame,
  // and only the grader can tell which, by trying the starter.
  std::string start_failure;
};

std::string to_json_text(Verdicts const& verdicts);
Verdicts verdicts_from_json(std::string const& text);

}  // namespace lockstep
