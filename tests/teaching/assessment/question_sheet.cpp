#include "assessment/question_sheet.hpp"

#include <algorithm>

#include "classroom/sandboxed_grader.hpp"
#include "harness/seeded.hpp"
#include "harness/skip.hpp"
#include "support/error.hpp"

namespace lockstep::assessment {
namespace {

std::vector<std::string> edited(std::string const& source) {
  std::vector<std::string> texts;
  for (auto const& edit : possible_edits(source)) {
    texts.push_back(edit.applied_to(source));
  }
  return texts;
}

TEST_CASE("An edit changes code, and no comment or string") {
  using Texts = std::vector<std::string>;
  CHECK(edited("if (a) Kokkos::deep_copy(x,\nf(y));") == Texts{"if (a) (void)0\n;"});
  CHECK(edited("{ team.team_barrier(); }") == Texts{"{ (void)0; }"});
  CHECK(edited("int side = 32;") == Texts{"int side = 64;"});
  CHECK(edited("for (; i < n; i += 2) {\n y(i) += x(i); }") ==
        Texts{"for (; i <= n; i += 2) {\n y(i) += x(i); }",
              "for (; i < n; i += 2) {\n y(i) = x(i); }"});
  CHECK(edited("; // fence();\n \"; fence();\"; void fence(); int n = 0;").empty());
}

TEST_CASE("Any edit of any text keeps its line numbers") {
  tests::Seeded random;
  for (int trial = 0; trial < 3000; ++trial) {
    auto const text = random.mixture({";", "fence(", "atomic_add(", "a::", "a.", ")", ");", "(",
                                      "\n", "=", "+=", "<", "8", " i "},
                                     12);
    for (auto const& other : edited(text)) {
      REQUIRE(other != text);
      REQUIRE(std::ranges::count(other, '\n') == std::ranges::count(text, '\n'));
    }
  }
}

TEST_CASE(
    "A fault of the grader gives no sheet, and a file that does not compile gives no questions") {
  std::vector<LabAnswer> const answers{
      {course::Course::from_environment().lab("dot"), "int n = 8;"}};
  grader::Attempt attempt{"model"};
  auto const runner = [&](auto const&, auto const&) { return attempt; };
  auto const sheet = question_sheet({"", "<b>"}, answers, runner);
  CHECK(sheet.questions.empty());
  CHECK_THAT(sheet.paper, ContainsSubstring("&lt;b&gt;") && ContainsSubstring("no questions"));
  attempt.error = "The disk is full.";
  CHECK_THROWS_AS(question_sheet({}, answers, runner), Fault);
}

TEST_CASE("A sheet is true of the student's own file", "[.full]") {
  auto const course = course::Course::from_environment();
  auto const lab = course.lab("transpose");
  course_file::CourseFile assignment;
  assignment.tasks = {{lab}};
  std::optional<classroom::SandboxedGrader> grader;
  try {
    grader.emplace(course, assignment, std::vector<std::string>{"model"}, 5,
                   classroom::IsolationOptions{});
  } catch (Fault const& fault) {
    return tests::skip(fault.what());
  }
  // Without its spare column, a column of the tile lies in one bank.
  auto text = read_file(course.solution(lab));
  text.erase(text.find("side + 1]") + 4, 4);

  auto const sheet = question_sheet({"HPC", "s1"}, {{lab, text}}, grader->model_runner());
  REQUIRE(sheet.questions.size() == 5);
  CHECK_THAT(sheet.questions[0].ask, ContainsSubstring("`team_barrier`"));
  CHECK_THAT(sheet.questions[0].steps[1].text, ContainsSubstring("race"));
  CHECK_THAT(sheet.scheme, ContainsSubstring("<th>Marks</th>"));
  CHECK_THAT(sheet.paper,
             !ContainsSubstring("<th>Marks</th>") && ContainsSubstring("float[side][side]"));

  auto const costs = cost_questions({grader->model_runner()(lab, text).verdicts, lab.explain});
  REQUIRE(costs.size() == 4);
  for (auto const& question : costs) {
    bool const in_scratch = question.ask.find("scratch") != std::string::npos;
    bool const is_load = question.ask.find("loads") != std::string::npos;
    CHECK_THAT(question.steps[0].text, ContainsSubstring(!in_scratch ? "is 4."
                                                         : is_load   ? "is 32."
                                                                     : "is 1."));
  }
}

}  // namespace
}  // namespace lockstep::assessment
