// From results that are made up here to what each platform is told.
#include "autograde/actions.hpp"
#include "autograde/gradescope.hpp"
#include "autograde/prairielearn.hpp"
#include "formats/timestamp.hpp"
#include "grader/marks.hpp"
#include "harness/catch.hpp"
#include "results/verdicts_json.hpp"

namespace lockstep::autograde {
namespace {

constexpr char const* on_time = "2027-02-01T04:00:00.000000-07:00";
constexpr char const* a_day_late = "2027-02-01T06:00:00.000000-07:00";

class OneLab {
 protected:
  OneLab() {
    assignment_.tasks = {{.lab = course::Course::from_environment().lab("axpy"),
                          .weight = 2,
                          .due = parse_timestamp("2027-02-01 12:00 +0000")}};
    assignment_.late.percent_a_day = 50;
    result_ = grader::award_nothing(assignment_.tasks[0].lab, {});
    result_.findings.clear();
    for (auto& mark : result_.marks) {
      mark.status = mark.timed ? Status::not_run : Status::pass;
    }
    result_.correct = true;
    choice_.answer = {"axpy.cpp", "an answer"};
  }

  LabMark settled() const {
    LabMark mark{assignment_.tasks.data(), choice_};
    if (choice_.answer) mark.result = result_;
    settle(mark, terms_);
    return mark;
  }

  // Null if there is no result.
  Json gradescope(char const* time, Json const& earlier_results = "none") const {
    Json metadata{{"created_at", time},
                  {"users", {{{"email", "A@example.org"}, {"sid", nullptr}}}}};
    if (earlier_results != "none") {
      metadata["previous_submissions"].push_back(
          {{"submission_time", on_time}, {"results", earlier_results}});
    }
    std::vector marks{settled()};
    return Json::parse(
        gradescope_results(marks, metadata.dump(), assignment_, terms_).value_or("null"));
  }

  Json prairielearn() const { return Json::parse(prairielearn_results(settled(), terms_)); }

  course_file::CourseFile assignment_;
  classroom::Terms terms_{424242, {"openmp", "model"}};
  submissions::Choice choice_;
  LabResult result_;
};

TEST_CASE_METHOD(OneLab, "An answer that needs a person gets no score on any platform") {
  CHECK(gradescope(on_time)["score"] == 18);
  CHECK(prairielearn()["score"] == 1);
  SECTION("review") { result_.review_reasons = {"It starts a thread."}; }
  SECTION("unverified") { result_.unverified = "The model lacks a function."; }
  SECTION("fault") {
    result_.runs = {{"openmp", "", "", Status::error, "the disk is full", false, 0, 0, ""}};
  }
  SECTION("two files") { choice_ = {.doubt = "Either could be the answer."}; }
  CHECK(gradescope(on_time).is_null());
  CHECK(prairielearn()["gradable"] == false);
  CHECK_FALSE(prairielearn().contains("score"));
  CHECK(markdown_summary({settled()}).starts_with("# no mark yet"));
}

TEST_CASE_METHOD(OneLab, "Gradescope takes a penalty only where the record proves it") {
  auto const first = gradescope(on_time);
  CHECK(gradescope(a_day_late)["score"] == 9);
  CHECK(gradescope(a_day_late, first)["score"] == 18);
  CHECK(gradescope(a_day_late, nullptr).is_null());
  CHECK(gradescope("").is_null());
  choice_.answer->text = "a later answer";
  CHECK(gradescope(a_day_late, first)["score"] == 9);
  assignment_.extensions = {{"a@example.org", "", 1}};
  CHECK(gradescope(a_day_late)["score"] == 18);
}

TEST_CASE_METHOD(OneLab, "On Gradescope, a lab that an upload leaves out keeps its mark") {
  auto const first = gradescope(on_time);
  choice_ = {};
  CHECK(gradescope(a_day_late)["score"] == 0);
  CHECK(gradescope(a_day_late, first)["score"] == 18);
  assignment_.tasks[0].weight = 3;
  CHECK(gradescope(a_day_late, first).is_null());
}

TEST_CASE_METHOD(OneLab, "A platform shows neither the seed nor evidence from a private case") {
  assignment_.tasks[0].private_cases = "TEST(edges, hidden) {}";
  result_.seed = 424242;
  result_.findings = {{.kind = "wrong_answer", .message = "y(0) is 42", .case_name = "hidden"},
                      {.kind = "crash", .message = "<b>", .case_name = "small", .seed = 424242}};
  result_.notes = {"Your code printed 42"};
  for (auto const& shown : {gradescope(on_time), prairielearn()}) {
    auto text = shown.dump();
    if (auto const at = text.find("sha256"); at != std::string::npos) text.erase(at, 74);
    CHECK_THAT(text, ContainsSubstring("A private case failed") && !ContainsSubstring("42"));
  }
  CHECK_THAT(junit_xml({settled()}, terms_),
             ContainsSubstring("&lt;b&gt;") && !ContainsSubstring("<b>"));
}

}  // namespace
}  // namespace lockstep::autograde
