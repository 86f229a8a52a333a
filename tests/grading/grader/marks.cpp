#include "grader/marks.hpp"

#include "grader/feedback.hpp"
#include "grader/milestones.hpp"
#include "harness/catch.hpp"
#include "support/error.hpp"

namespace {

using namespace lockstep;
using grader::Attempt;

course::Lab small_lab() {
  course::Lab lab;
  lab.name = "dot";
  lab.presets = {"openmp", "model"};
  lab.right = {{"ordinary", 4}, {"edges", 2}};
  lab.portable_marks = 2;
  lab.efficient = {{"count", 1, "bytes", {}, 32, false, {"model"}, ""},
                   {"speed", 1, "share", 0.5, {}, true, {"openmp"}, ""}};
  return lab;
}

// Every case passes, but for the one named, which draws a finding of that kind.
Attempt attempt(std::string const& preset, std::string const& failing = {},
                std::string const& kind = {}) {
  Attempt result{preset};
  auto& cases = result.verdicts.cases;
  cases = {{"parallel", "in_a_kernel"}, {"ordinary", "large"}, {"edges", "empty"}};
  if (preset == "model") cases.push_back({"efficient", "count"});
  for (auto& verdict : cases) {
    verdict.status = verdict.name == failing ? Status::fail : Status::pass;
    if (verdict.name == failing) verdict.findings = {{kind, "message"}};
  }
  return result;
}

LabResult marks_of(std::vector<Attempt> const& attempts) {
  return grader::award(small_lab(), attempts, false);
}

TEST_CASE("Each kind of shortfall costs its own part") {
  auto const score = [](Attempt const& host, Attempt const& model) {
    return marks_of({host, model}).score();
  };
  CHECK(score(attempt("openmp"), attempt("model")) == 9);
  CHECK(score(attempt("openmp"), attempt("model", "count", "inefficient")) == 8);
  CHECK(score(attempt("openmp"), attempt("model", "large", "stale_copy")) == 6);
  CHECK(score(attempt("openmp", "empty", "wrong_answer"), attempt("model")) == 4);
  CHECK(score(attempt("openmp"), attempt("model", "large", "race")) == 2);
  CHECK(score(attempt("openmp"), attempt("model", "in_a_kernel", "not_parallel")) == 0);
}

TEST_CASE("A project shows the findings of its first unmet milestone, and marks them all") {
  auto lab = small_lab();
  lab.milestones = true;
  auto const both = grader::award(
      lab, {attempt("openmp", "empty", "crash"), attempt("model", "large", "race")}, false);
  CHECK(grader::first_unmet_milestone(lab, both) == 0U);
  REQUIRE(grader::findings_to_show(lab, both).size() == 1);
  CHECK(grader::findings_to_show(lab, both)[0].kind == "race");
  CHECK(grader::findings_to_show(small_lab(), both).size() == 2);

  auto const second = grader::award(lab, {attempt("openmp", "empty", "crash")}, false);
  CHECK(grader::first_unmet_milestone(lab, second) == 1U);
  CHECK(second.score() == 4);
}

TEST_CASE("A slow answer is correct, and still falls short") {
  auto const result = marks_of({attempt("openmp"), attempt("model", "count", "inefficient")});
  CHECK(result.correct);
  CHECK(exit_status({result}) == exit_fell_short);
}

TEST_CASE("What did not run is neither a pass nor a fail") {
  auto const result = marks_of({attempt("openmp"), {.preset = "model", .not_run = "it lacks it"}});
  CHECK(result.correct);
  CHECK_FALSE(result.complete);
  CHECK(result.score() == 6);
  CHECK(result.not_assessed() == 4);
  CHECK(result.max_score() == 10);
  CHECK(exit_status({result}) == exit_passed);

  auto const nothing = marks_of({{.preset = "cuda", .not_run = "no GPU"}});
  CHECK_FALSE(nothing.correct);
  CHECK(exit_status({nothing}) == exit_fault);
}

TEST_CASE("An answer that the model GPU could not check is unverified, and never shown as right") {
  auto const lacking = marks_of({attempt("openmp"), {.preset = "model", .not_run = "it lacks it"}});
  CHECK(lacking.unverified == "it lacks it");
  CHECK_THAT(grader::summary_row(lacking),
             ContainsSubstring("unverified") && !ContainsSubstring("right"));

  auto partly = attempt("model");
  partly.verdicts.cases.at(1) = {"ordinary", "large", Status::not_run, "it cannot follow this"};
  CHECK_THAT(marks_of({attempt("openmp"), partly}).unverified, ContainsSubstring("cannot follow"));

  CHECK(marks_of({attempt("openmp"), attempt("model")}).unverified.empty());
  CHECK(marks_of({attempt("openmp"), attempt("model", "large", "race")}).unverified.empty());

  // A class that leaves the model out by choice must not have every answer held.
  CHECK(marks_of({attempt("openmp")}).unverified.empty());
  CHECK_THAT(grader::summary_row(marks_of({attempt("openmp")})), ContainsSubstring("unverified"));
}

TEST_CASE("A fault of the machine never becomes a zero") {
  auto const result = marks_of({attempt("openmp"), {.preset = "model", .error = "disk full"}});
  CHECK_FALSE(result.score().has_value());
  CHECK(exit_status({result}) == exit_fault);
  CHECK_THAT(to_json_text({result}), ContainsSubstring(R"("score": null)"));
}

TEST_CASE("A wrong output in a timed run makes the answer wrong") {
  auto result = marks_of({attempt("openmp"), attempt("model")});
  Attempt timed{"openmp"};
  timed.verdicts.cases = {{"efficient", "speed", Status::fail, "", {{"wrong_answer", "stale"}}}};
  grader::award_timed(small_lab(), {timed}, false, result);
  CHECK_FALSE(result.correct);
  CHECK(result.score() == 6);
}

TEST_CASE("A stored result of format 1 opens whole") {
  auto const stored = results_from_json(R"({"format": 1, "labs": [{
    "lab": "dot", "track": "basics", "title": "t", "correct": false, "complete": true, "score": 4,
    "max_score": 6, "not_assessed": 0, "file": "dot.cpp", "seed": 17, "isolation": "none",
    "runs": [{"preset": "model", "kokkos": "model", "source": "model", "status": "fail",
              "reason": "r", "complete": true, "passed": 1, "cases": 2, "settings": ""}],
    "marks": [{"part": "right", "name": "a", "marks": 4, "status": "pass", "reason": "",
               "timed": false, "value": null},
              {"part": "portable", "name": "portable", "marks": 2, "status": "fail", "reason": "",
               "timed": false, "value": 1.5}],
    "findings": [{"kind": "race", "preset": "model", "case": "c", "seed": 17, "file": "dot.cpp",
                  "line": 14, "message": "m", "cause": "", "output": "", "setting": ""}],
    "notes": ["n"]}]})");
  CHECK(stored.at(0).score() == 4);
  CHECK(stored.at(0).findings.at(0).line == 14);
  auto const text = to_json_text(stored);
  CHECK(to_json_text(results_from_json(text)) == text);
  CHECK_THROWS_WITH(results_from_json(R"({"format": 2})"), ContainsSubstring("later"));
}

}  // namespace
