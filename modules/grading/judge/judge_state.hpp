// The state behind the functions that a check.cpp calls. Not for checks themselves.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "judge/options.hpp"
#include "judge/random.hpp"
#include "judge/request.hpp"
#include "session/session.hpp"

namespace lockstep::judge {

struct Setting {
  int threads = 1;
  int ranks = 1;
  bool gpu_aware = false;  // On the model GPU, whether MPI can reach device memory.
};

// The counts of threads and ranks that a preset is checked on. Parallel work and counts are judged
// on the last of them.
std::vector<Setting> settings_for(course::Lab const& lab, std::string const& preset, bool timed);

// One case on one setting.
struct CaseRun {
  CaseVerdict verdict;
  Random random;
  wire::Mode mode = wire::Mode::plain;
  std::function<void(Request const&, session::CallResult const&)> on_call{};
  std::string about{};
  std::string output{};
  std::string suspected_cause{};
};

struct JudgeState {
  Options options;
  course::Lab lab;
  Setting setting;
  std::optional<CaseRun> case_run;
  std::string start_failure;

  session::Session& driver();
  session::Session& peer();
  void use_setting(Setting next);

  // The target of the Efficient case that is running.
  course::Target const& target() const;

 private:
  std::unique_ptr<session::Session> open(bool for_peer) const;
  std::unique_ptr<session::Session> driver_;
  std::unique_ptr<session::Session> peer_;
};

JudgeState& judge_state();
CaseRun& current_case();

void add_finding(Finding finding);
[[noreturn]] void end_case();

}  // namespace lockstep::judge
