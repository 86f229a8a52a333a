#include "judge/race_detector_check.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace lockstep::judge {
namespace {

bool shows_race(session::CallResult const& result) {
  return std::any_of(result.findings.begin(), result.findings.end(),
                     [](Finding const& finding) { return finding.kind == "race"; });
}

constexpr char const* false_alarm =
    "ThreadSanitizer reported a race in code that has none, so Archer is not at work. Unset "
    "OMP_TOOL and ARCHER_OPTIONS, or run: scripts/install-packages tsan";

// The first line of a start failure blames the answer, and the second is what the program printed.
std::string explain_start_failure(std::string const& failure) {
  if (failure.find("WARNING: ThreadSanitizer") != std::string::npos) return false_alarm;
  auto const lines = split_lines(failure);
  return "ThreadSanitizer did not start. It needs several OpenMP threads, no limit on address "
         "space (ulimit -v), and either setarch -R or vm.mmap_rnd_bits=28." +
         (lines.size() > 1 ? " The program printed: " + lines[1].substr(0, 120) : "");
}

}  // namespace

std::optional<std::string> race_detector_problem(session::Session& driver) {
  auto const probe = [&](char const* entry) {
    return driver.call(entry, std::vector<wire::Message>(driver.launch().ranks), wire::Mode::plain);
  };
  try {
    if (!shows_race(probe("racy_probe"))) {
      return "ThreadSanitizer missed the race in a program that has one. Is it being suppressed?";
    }
    auto const clean = probe("clean_probe");
    if (shows_race(clean)) return false_alarm;
    if (!clean.findings.empty()) {
      return "ThreadSanitizer could not run a correct program. " + clean.findings[0].message;
    }
  } catch (session::StartFailure const& failure) {
    return explain_start_failure(failure.what());
  }
  return std::nullopt;
}

}  // namespace lockstep::judge
