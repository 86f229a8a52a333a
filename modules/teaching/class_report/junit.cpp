// The subset of JUnit XML that every reader takes: a suite for each lab, a case for each mark.
#include <fmt/core.h>

#include <map>

#include "class_report/class_report.hpp"
#include "classroom/counted_marks.hpp"
#include "formats/html.hpp"
#include "grader/feedback.hpp"
#include "support/text.hpp"

namespace lockstep::class_report {
namespace {

std::string suite(GradedAnswer const& graded, classroom::Terms const& terms) {
  auto const& lab = graded.task->lab;
  auto marks = graded.result ? graded.result->marks : std::vector<Mark>{};
  if (!graded.result || graded.result->has_error()) {
    marks = {{"answer", "answer", 0, graded.result ? Status::error : Status::not_run,
              join(graded.remarks, " ")}};
  }
  std::map<Status, char const*> const element{
      {Status::fail, "failure"}, {Status::error, "error"}, {Status::not_run, "skipped"}};
  std::map<Status, int> count;
  std::string cases;
  for (auto const& mark : marks) {
    auto const status = classroom::counts(mark, lab, terms) ? mark.status : Status::not_run;
    ++count[status];
    cases += fmt::format(
        R"(    <testcase classname="{}" name="{}" time="0">)", html::escaped(lab.name),
        html::escaped(mark.name == mark.part ? mark.part : mark.part + "." + mark.name));
    if (status != Status::pass) {
      cases += fmt::format(R"(<{} message="{}"/>)", element.at(status), html::escaped(mark.reason));
    }
    cases += "</testcase>\n";
  }
  auto const evidence =
      graded.result ? grader::findings_text(graded.result->findings, graded.result->file, "", "")
                    : "";
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\" "
      "time=\"0\">\n"
      "{}    <system-out>{}</system-out>\n  </testsuite>\n",
      html::escaped(lab.name), marks.size(), count[Status::fail], count[Status::error],
      count[Status::not_run], cases, html::escaped(evidence));
}

}  // namespace

std::string junit_xml(Student const& student, classroom::Terms const& terms) {
  auto xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n",
                         html::escaped(student.who.id));
  for (auto const& graded : student.answers) {
    xml += suite(graded, terms);
  }
  return xml + "</testsuites>\n";
}

}  // namespace lockstep::class_report
