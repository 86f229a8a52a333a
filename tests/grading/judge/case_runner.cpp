// The case runner, on a lab whose cases do what each test tells them. No driver is started.
#include "judge/case_runner.hpp"

#define GTEST_DONT_DEFINE_FAIL 1
#define GTEST_DONT_DEFINE_SUCCEED 1
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "harness/catch.hpp"
#include "judge/efficiency.hpp"
#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "judge/verdict.hpp"
#include "support/error.hpp"

namespace {

using namespace lockstep;
using namespace lockstep::judge;
using Bodies = std::map<std::string, std::function<void()>>;
using Threads = std::vector<int>;

Bodies bodies;
std::map<std::string, Threads> ran_on;

void run_body(std::string const& name) {
  ran_on[name].push_back(threads());
  if (bodies.contains(name)) bodies.at(name)();
}

TEST(parallel, in_a_kernel) { run_body("in_a_kernel"); }
TEST(ordinary, small) { run_body("small"); }
TEST(ordinary, large) { run_body("large"); }
TEST(edges, empty) { run_body("empty"); }
TEST(efficient, count) { run_body("count"); }
TEST(efficient, speed) { run_body("speed"); }

course::Lab scripted_lab() {
  course::Lab lab;
  lab.right = {{"ordinary", 4}, {"edges", 2}};
  lab.efficient = {{"count", 1, "bytes", {}, 32, false, {"openmp"}, "Move less."},
                   {"speed", 1, "share", 0.5, {}, true, {"openmp"}, ""}};
  return lab;
}

std::map<std::string, CaseVerdict> judged(Bodies given, Options options = {}) {
  bodies = std::move(given);
  bodies.try_emplace("count", [] { measured(32); });
  bodies.try_emplace("speed", [] { measured(0.5); });
  ran_on.clear();
  options.preset = "openmp";
  judge_state().options = options;
  judge_state().lab = scripted_lab();
  testing::InitGoogleTest();
  std::map<std::string, CaseVerdict> verdicts;
  for (auto const& verdict : run_cases().cases) {
    verdicts[verdict.name] = verdict;
  }
  return verdicts;
}

TEST_CASE("Right cases run at every count of threads, and the others at the last") {
  auto const verdicts = judged({});
  CHECK(ran_on == std::map<std::string, Threads>{{"small", {1, 3, 4}},
                                                 {"large", {1, 3, 4}},
                                                 {"empty", {1, 3, 4}},
                                                 {"in_a_kernel", {4}},
                                                 {"count", {4}}});
  for (auto const& [name, verdict] : verdicts) {
    CHECK(verdict.status == Status::pass);
  }
  CHECK(verdicts.at("count").value == 32);
}

TEST_CASE("The options choose which cases run") {
  Options options;
  options.timed = true;
  CHECK(judged({}, options).size() == 1);
  CHECK(ran_on.contains("speed"));
  options = {};
  options.only_case = "large";
  CHECK(judged({}, options).size() == 1);
  CHECK(ran_on.contains("large"));
  options = {};
  options.right_only = true;
  CHECK(judged({}, options).size() == 3);
}

TEST_CASE("A failure at one count of threads stands, and no Efficient case follows") {
  auto const verdicts = judged({{"large", [] { expect(threads() != 3, "Wrong."); }}});
  CHECK(ran_on.at("large") == Threads{1, 3});
  CHECK(verdicts.at("large").status == Status::fail);
  CHECK(verdicts.at("large").findings.at(0).setting == "3 threads");
  CHECK_THAT(verdicts.at("large").findings.at(0).message, ContainsSubstring("passes on 1 thread"));
  CHECK(verdicts.at("empty").status == Status::pass);
  CHECK_FALSE(verdicts.contains("count"));
}

TEST_CASE("A case that is not run somewhere takes its verdict from where it did run") {
  auto const verdicts =
      judged({{"small", [] { threads() > 1 ? not_run("one only") : void(); }},
              {"large", [] { threads() < 4 ? not_run("four") : fail("crash", ""); }},
              {"empty", [] { not_run("never"); }}});
  CHECK(verdicts.at("small").status == Status::pass);
  CHECK(verdicts.at("large").status == Status::fail);
  CHECK(verdicts.at("empty").status == Status::not_run);
}

TEST_CASE("A mistake in a check is an error, and a failed assertion is a wrong answer") {
  auto const verdicts = judged(
      {{"small", [] { throw Fault("The disk is full."); }}, {"large", [] { EXPECT_EQ(1, 2); }}});
  CHECK(verdicts.at("small").status == Status::error);
  CHECK(verdicts.at("large").findings.at(0).kind == "wrong_answer");
  CHECK(judged({{"count", [] {}}}).at("count").status == Status::error);
}

TEST_CASE("After two cases are stopped at a limit, the rest fail untried") {
  auto const time_out = [] { fail("timeout", "Stopped."); };
  CHECK(judged({{"small", time_out}}).at("empty").status == Status::pass);
  CHECK(judged({{"small", time_out}, {"large", time_out}}).at("empty").status == Status::fail);
  CHECK_FALSE(ran_on.contains("empty"));
}

TEST_CASE("A count over its bound, or NaN, is inefficient, with the advice that fits") {
  auto const finding = [](double value, std::string const& advice) {
    return judged({{"count",
                    [&] {
                      suspect(true, "It is for wrong values.");
                      measured(value, advice);
                    }}})
        .at("count")
        .findings.at(0);
  };
  CHECK(finding(32.1, "").kind == "inefficient");
  CHECK(finding(std::numeric_limits<double>::quiet_NaN(), "").cause == "Move less.");
  CHECK(finding(33, "Pad it.").cause == "Pad it.");
}

TEST_CASE("check.cpp and lab.toml must name the same groups and targets") {
  auto lab = scripted_lab();
  CHECK(list_cases(lab).size() == 6);
  lab.right.push_back({"more", 1});
  CHECK_THROWS_WITH(list_cases(lab), ContainsSubstring("has no TEST"));
  lab.right.resize(1);
  CHECK_THROWS_WITH(list_cases(lab), ContainsSubstring("right.edges"));
}

TEST_CASE("A judge takes its seed from its input, and a sandbox's words whole") {
  std::vector<std::string> const words{
      "judge",       "--lab=l",      "--driver=d", "--preset=serial", "--case=",
      "--hosts=a,b", "--sandbox=--", "--sandbox=", "--sandbox=[x,y]", "--seed-from-input"};
  std::istringstream input("123456789012\n");
  auto const options = parse_options(words, input).value();
  CHECK(options.seed == 123'456'789'012);
  CHECK(options.only_case.empty());
  CHECK(options.hosts == std::vector<std::string>{"a", "b"});
  CHECK(options.sandbox == std::vector<std::string>{"--", "", "[x,y]"});
  CHECK_THROWS_AS(parse_options(words, input), InputError);
}

}  // namespace
