// One file, graded by every command that gives a mark.
#include <fmt/core.h>

#include <cstdlib>

#include "course/course.hpp"
#include "harness/skip.hpp"
#include "results/lab_result.hpp"
#include "results/verdicts_json.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::autograde {
namespace {

class Routes {
 protected:
  // The answer is the solution, with `top` before it and `start` at the start of its function.
  void hand_in(std::string const& top, std::string const& start) const {
    auto text = top + read_file(course_.solution(course_.lab("axpy")));
    write_file(file_, text.insert(text.find('{', text.find("lab::axpy")) + 1, start));
    write_file(work_.path() / "course.toml",
               "presets = ['openmp', 'model']\ntiming = false\n[labs.axpy]\n");
  }

  // Each program sees the answer in the lab's folder, as in a student's copy.
  Outcome start(std::vector<std::string> words) const {
    words[0] = fs::path(std::getenv("LOCKSTEP_BIN")) / words[0];
    if (words[1] == "submit") {
      words.insert(words.begin(), {"bwrap", "--dev-bind", "/", "/", "--ro-bind", file_,
                                   course_.lab("axpy").answer()});
    }
    return run({words, work_.path(), {{"LOCKSTEP_STATE_DIR", work_.path() / "state"}}});
  }

  // Null if it gives no result.
  Json on(std::string const& platform) const {
    auto const outcome = start({"autograde", platform, "course.toml", "in/s", platform});
    UNSCOPED_INFO(outcome.out << outcome.err);
    auto const results = work_.path() / platform / "results.json";
    return fs::exists(results) ? Json::parse(read_file(results)) : Json();
  }

  std::string in_a_class() const {
    auto const outcome = start({"class", "class", "in", "--course=course.toml", "--out=out"});
    UNSCOPED_INFO(outcome.out << outcome.err);
    return read_file(work_.path() / "out/grades.csv");
  }

  course::Course course_ = course::Course::from_environment();
  TemporaryFolder work_;
  fs::path file_ = work_.path() / "in/s/axpy.cpp";
};

bool can_run_bubblewrap() {
  if (!find_program("bwrap").empty() &&
      run({{"bwrap", "--dev-bind", "/", "/", "true"}}).succeeded())
    return true;
  tests::skip("bubblewrap does not run here");
  return false;
}

TEST_CASE_METHOD(Routes, "An answer gets the same mark by every route", "[.full]") {
  if (!can_run_bubblewrap()) return;
  int expected = 0;
  SECTION("It fails one edge case") {
    hand_in("\xEF\xBB\xBF", "if (x.extent(0) == 1) return;");
    expected = 4;
  }
  SECTION("It includes a tuned header") {
    REQUIRE(fs::exists(course_.root / "solutions/tuned/cache_hints.hpp"));
    hand_in("#include \"tuned/cache_hints.hpp\"\n", "");
  }
  auto const checked =
      start({"lab", "check", "axpy", "--file", file_, "--preset=openmp,model", "--json"});
  CHECK(results_from_json(checked.out).at(0).score() == expected);
  CHECK_THAT(start({"submit", "submit", "axpy", "--preset=openmp,model"}).out,
             ContainsSubstring(fmt::format(" {} of 10", expected)));
  CHECK_THAT(in_a_class(), ContainsSubstring(fmt::format("s,axpy,{},9,graded", expected)));
  CHECK(on("gradescope")["score"] == expected);
  CHECK(on("prairielearn")["score"] == expected / 9.0);
}

TEST_CASE_METHOD(Routes, "An answer that starts a thread gets no mark on a platform", "[.full]") {
  if (!can_run_bubblewrap()) return;
  hand_in("#include <thread>\n", "std::thread([] {}).join();");
  auto const outcome = start({"autograde", "gradescope", "course.toml", "in/s", "results"});
  CHECK_THAT(outcome.out,
             ContainsSubstring("Held for the course staff") && ContainsSubstring("thread"));
  CHECK_FALSE(fs::exists(work_.path() / "results/results.json"));
}

}  // namespace
}  // namespace lockstep::autograde
