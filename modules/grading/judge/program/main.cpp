// A lab's judge. The grader reads its --verdicts file; CTest reads its output and exit status.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <algorithm>
#include <iostream>

#include "judge/case_runner.hpp"
#include "judge/judge_state.hpp"
#include "session/hosts.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process_tree.hpp"
#include "support/program.hpp"
#include "support/text.hpp"

namespace lockstep::judge {
namespace {

constexpr int exit_skipped = 77;  // What CTest is told to expect.
constexpr double seconds_a_scale_call = 60;

void print(Verdicts const& verdicts) {
  for (auto const& verdict : verdicts.cases) {
    fmt::print("{:8}{}.{}  {}\n", name_of(verdict.status), verdict.group, verdict.name,
               verdict.reason);
    for (auto const& finding : verdict.findings) {
      auto const line = finding.line > 0 ? fmt::format(":{}", finding.line) : "";
      fmt::print("{}{}: {} ({}; seed {})\n{}\n", judge_state().options.source.string(), line,
                 finding.kind, finding.setting, judge_state().options.seed, finding.message);
      if (!finding.cause.empty()) fmt::print("Likely cause: {}\n", finding.cause);
      if (!finding.output.empty()) fmt::print("{}\n", finding.output);
    }
  }
}

int exit_status(Verdicts const& verdicts) {
  auto const any = [&](Status status) {
    return std::any_of(verdicts.cases.begin(), verdicts.cases.end(),
                       [&](auto const& verdict) { return verdict.status == status; });
  };
  if (any(Status::error)) return exit_fault;
  if (any(Status::fail)) return exit_fell_short;
  return any(Status::pass) ? exit_passed : exit_skipped;
}

int judge_lab(int argc, char** argv) {
  auto const parsed = parse_options({argv, argv + argc}, std::cin);
  if (!parsed) return exit_passed;
  auto& options = judge_state().options = *parsed;
  session::use_hosts(options.hosts, options.work);
  session::use_pin_script(options.pin_script);
  auto const& lab = judge_state().lab = course::read_lab(options.lab);
  if (options.scale) judge_state().lab.seconds = std::max(lab.seconds, seconds_a_scale_call);
  std::vector<std::string> names;
  for (auto const& listed : list_cases(lab)) {
    names.push_back(listed.name);
    if (options.list_cases) fmt::print("{} {}\n", listed.group, listed.name);
  }
  if (!options.only_case.empty()) require_known("case", options.only_case, names);
  if (options.list_cases) return exit_passed;
  if (options.skip_if_starter && read_file(options.source) == read_file(lab.starter())) {
    fmt::print("Not started: {} is as it was handed out.\n", options.source.string());
    return exit_skipped;
  }

  std::optional<TemporaryFolder> work;
  std::optional<TemporaryFolder> peer_work;
  if (options.work.empty()) options.work = work.emplace().path();
  if (options.peer_work.empty() && options.timed) options.peer_work = peer_work.emplace().path();
  auto const verdicts = run_cases();
  if (options.verdicts.empty()) {
    print(verdicts);
  } else {
    write_file(options.verdicts, to_json_text(verdicts));
  }
  return exit_status(verdicts);
}

}  // namespace
}  // namespace lockstep::judge

int main(int argc, char** argv) {
  using namespace lockstep;
  testing::InitGoogleTest();
  adopt_orphans();
  umask(022);  // A sandboxed driver may be another user, and has to read its requests.
  int const status = run_program(argc, argv, [&](auto&) { return judge::judge_lab(argc, argv); });
  kill_descendants();
  return status;
}
