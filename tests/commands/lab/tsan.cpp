// A ThreadSanitizer that cannot be believed neither passes nor fails an answer.
#include <cstdlib>

#include "harness/catch.hpp"
#include "harness/skip.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace {

using namespace lockstep;

std::string check_with(std::string const& name, std::string const& value) {
  return run({.arguments = {fs::path(std::getenv("LOCKSTEP_BIN")) / "lab", "check",
                            "native_threads", "--preset", "tsan", "--case", "openmp_large",
                            "--solutions", "--json"},
              .environment = {{name, value}}},
             {.seconds = 900})
      .out;
}

bool has(std::string const& text, std::string const& part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("The tsan preset is not run unless it tells a racy program from a clean one", "[.full]") {
  auto const usual = check_with("OMP_TOOL", "enabled");
  if (has(usual, "It needs Clang") || has(usual, "did not start")) {
    return tests::skip("There is no ThreadSanitizer to try here.");
  }
  CHECK(has(usual, "\"pass\""));

  auto const without_archer = check_with("OMP_TOOL", "disabled");
  CHECK(has(without_archer, "Archer is not at work"));
  CHECK_FALSE(has(without_archer, "\"fail\""));

  auto const one_thread = check_with("OMP_THREAD_LIMIT", "1");
  CHECK(has(one_thread, "ThreadSanitizer"));
  CHECK_FALSE(has(one_thread, "\"pass\""));
}

}  // namespace
