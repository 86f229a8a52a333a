// From results to scores and reports, on results that are made up here.
#include "class_report/class_report.hpp"
#include "classroom/roster.hpp"
#include "formats/timestamp.hpp"
#include "grader/marks.hpp"
#include "harness/catch.hpp"
#include "support/files.hpp"

namespace lockstep::classroom {
namespace {

class OneStudent {
 protected:
  OneStudent() {
    syllabus_.tasks = {{.lab = course::Course::from_environment().lab("axpy"),
                        .weight = 2,
                        .due = parse_timestamp("2027-02-01 12:00")}};
    syllabus_.late.percent_a_day = 50;
    result_ = grader::award_nothing(syllabus_.tasks[0].lab, {});
    result_.findings.clear();
    for (auto& mark : result_.marks) {
      mark.status = mark.timed ? Status::not_run : Status::pass;
    }
  }

  Student settled(std::string const& overrides = overrides_header) const {
    TemporaryFolder const folder;
    write_file(folder.path() / "overrides.csv", overrides);
    auto students =
        call_roll({who_}, syllabus_, read_overrides(folder.path() / "overrides.csv", {"axpy"}));
    check_overrides(students, terms_);
    students[0].papers[0].result = result_;
    settle(students[0], syllabus_, terms_);
    return students[0];
  }

  std::string row(std::string const& overrides = overrides_header) const {
    auto const csv = class_report::grades_csv({settled(overrides)});
    return csv.substr(csv.find('\n') + 1);
  }

  course_file::CourseFile syllabus_;
  Terms terms_{17, {"openmp", "model"}};
  submissions::Submission who_{.id = "s", .files = {{"axpy.cpp", "<b>answer</b>"}}};
  LabResult result_;
};

TEST_CASE_METHOD(OneStudent, "Only marks that count for everyone are in the total") {
  CHECK(row() == "s,axpy,9,9,graded\n");
  CHECK(settled().total().value() == 18);
  terms_.presets = {"openmp"};
  CHECK(row() == "s,axpy,6,6,graded\n");
  terms_.timed["axpy"] = true;
  CHECK(row() == "s,axpy,,7,review\n");
  result_.runs = {{"openmp", "", "", Status::error, "the disk is full", false, 0, 0, ""}};
  CHECK(row() == "s,axpy,,7,error\n");
  CHECK_FALSE(settled().total().has_value());
  who_.files.clear();
  CHECK(row() == "s,axpy,0,7,missing\n");
}

TEST_CASE_METHOD(OneStudent, "Late work waits for its time, and a mark by hand is final") {
  who_.marked_late = true;
  CHECK(row() == "s,axpy,,9,review\n");
  CHECK(row("student,lab,submitted\ns,,2027-02-01 13:00\n") == "s,axpy,4.5,9,graded\n");
  CHECK(row("Marks\r\n\r\nStudent;Lab;Score;Reason\r\ns;AXPY;7,5;ill\r\n;;;\r\n") ==
        "s,axpy,7.5,9,graded\n");
  std::string const header = "student,lab,score,reason\n";
  CHECK_THROWS_WITH(row(header + "s,axpy,7,"), ContainsSubstring("needs its reason"));
  CHECK_THROWS_WITH(row(header + "s,axpy,7,5,ill"), ContainsSubstring("more cells"));
  CHECK_THROWS_WITH(row(header + "s,axpy,70,ill"), ContainsSubstring("out of 9"));
  CHECK_THROWS_WITH(row(header + "t,axpy,7,ill"), ContainsSubstring("nobody"));
  CHECK_THROWS_WITH(row(header + "s,axpy,7,a\ns,axpy,8,b"), ContainsSubstring("same thing"));
}

TEST_CASE_METHOD(OneStudent, "What a student wrote stays text") {
  who_.id = "=../<b>";
  who_.name = "<b>";
  result_.findings = {{"<b>", "<b>\x1b\xff", 1, "<b>", "]]><b>"}};
  std::vector const students{settled()};
  class_report::Report const report{syllabus_, terms_, students, {"<b>"}};
  for (auto const& page :
       {class_report::class_page(report), class_report::junit_xml(students[0], terms_)}) {
    CHECK_THAT(page, ContainsSubstring("&lt;b&gt;") && !ContainsSubstring("<b>") &&
                         !ContainsSubstring("\x1b"));
  }
  CHECK_THAT(class_report::feedback_page(report, students[0]),
             ContainsSubstring("&lt;b&gt;answer"));
  CHECK(row() == "\"'=../<b>\",axpy,9,9,graded\n");
  CHECK(students[0].file_name().starts_with("_..__b_-"));
}

}  // namespace
}  // namespace lockstep::classroom
