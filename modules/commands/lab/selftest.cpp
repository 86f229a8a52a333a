// lab selftest: the framework's tests, then the course's self-check.
#include <fmt/core.h>

#include <csignal>

#include "lab/commands.hpp"
#include "presets/presets.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lockstep::commands {
namespace {

bool run_framework_tests(Course const& course, std::string const& preset, bool full) {
  fmt::print("\nThe framework's tests, on {}\n", preset);
  std::fflush(stdout);
  toolchain::configure(course, preset);
  toolchain::build_programs(course, preset, {"framework_tests"});
  // Spinning threads would slow tests that run side by side.
  return run_attached({{"ctest", "--test-dir", course.build / preset, "--build-config",
                        full ? "full" : "quick", "--label-regex", full ? "^full$" : "^framework$",
                        "--output-on-failure", "--no-label-summary", "--parallel",
                        std::to_string(default_jobs())},
                       {},
                       {{"OMP_WAIT_POLICY", "passive"}, {"OMP_PROC_BIND", "false"}}}) == 0;
}

std::vector<std::string> framework_presets(Course const& course, Arguments const& arguments) {
  std::vector<std::string> presets = arguments.presets;
  if (presets.empty() && arguments.full) presets = toolchain::default_presets(course);
  std::erase_if(presets,
                [&](auto& preset) { return toolchain::cannot_run(course, preset).has_value(); });
  if (arguments.presets.empty()) presets.insert(presets.begin(), "tools");
  return presets;
}

}  // namespace

int selftest_command(Course const& course, Arguments const& arguments) {
  for (auto const& preset : arguments.presets) {
    presets::require(preset);
  }
  course.labs(arguments.names);
  bool passed = true;
  if (arguments.names.empty()) {
    toolchain::install_packages(course, "test");
    toolchain::install_packages(course, "class");
    for (auto const& preset : framework_presets(course, arguments)) {
      passed = run_framework_tests(course, preset, arguments.full) && passed;
    }
    fmt::print("\nThe course's self-check\n");
  }

  Command self_check{{toolchain::build_tools(course, {"self_check"}).at(0)}};
  auto& words = self_check.arguments;
  words.insert(words.end(), arguments.names.begin(), arguments.names.end());
  for (auto const& preset : arguments.presets) {
    words.push_back("--preset=" + preset);
  }
  if (arguments.full) words.emplace_back("--full");
  if (arguments.timed) words.emplace_back("--timed");
  if (arguments.seed) words.push_back(fmt::format("--seed={}", *arguments.seed));
  if (!arguments.variant.empty()) words.push_back("--variant=" + arguments.variant);
  auto const status = run_attached(self_check);
  if (status == 128 + SIGINT) return status;
  if (!passed) fmt::print("Some of the framework's tests failed: see above.\n");
  return std::max<int>(std::min<int>(status, exit_fault), passed ? exit_passed : exit_fell_short);
}

}  // namespace lockstep::commands
