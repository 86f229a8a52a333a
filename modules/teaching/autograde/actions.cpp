#include "autograde/actions.hpp"

#include <fmt/core.h>

#include <map>

#include "classroom/counted_marks.hpp"
#include "formats/html.hpp"
#include "results/verdicts_json.hpp"
#include "support/text.hpp"

namespace lockstep::autograde {

std::string markdown_summary(std::vector<LabMark> const& marks) {
  std::optional<double> total = 0;
  double most = 0;
  std::string text;
  for (auto const& mark : marks) {
    if (!mark.final_score()) total.reset();
    if (total) *total += mark.task->weight * mark.score;
    most += mark.task->weight * mark.max_score;
    text += fmt::format("\n## {}: {}\n\n", mark.task->lab.name,
                        html::out_of(mark.final_score(), mark.max_score));
    // Indented, no line can close the block and become markup.
    for (auto const& line : split_lines(feedback(mark))) {
      text += "    " + line + "\n";
    }
  }
  return fmt::format("# {}\n\n{}\n{}", html::out_of(total, most), what_counts, text);
}

std::string results_json(std::vector<LabMark> const& marks) {
  std::vector<LabResult> results;
  auto grades = Json::array();
  for (auto const& mark : marks) {
    if (mark.result) results.push_back(*mark.result);
    auto const& answer = mark.choice.answer;
    grades.push_back({{"lab", mark.task->lab.name},
                      {"status", mark.status()},
                      {"score", or_null(mark.final_score())},
                      {"max_score", mark.max_score},
                      {"weight", mark.task->weight},
                      {"remarks", mark.doubts.empty() ? mark.remarks : mark.doubts},
                      {"file", answer ? Json(answer->path) : Json()},
                      {"sha256", answer ? Json(digest(answer->text)) : Json()}});
  }
  auto json = Json::parse(to_json_text(results));
  json["grades"] = grades;
  return text_of(json);
}

std::string junit_xml(std::vector<LabMark> const& marks, classroom::Terms const& terms) {
  std::map<Status, char const*> const element{
      {Status::fail, "failure"}, {Status::error, "error"}, {Status::not_run, "skipped"}};
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (auto const& mark : marks) {
    auto const& lab = mark.task->lab;
    auto parts = mark.result.value_or(LabResult{}).marks;
    if (mark.status() == "error")
      parts = {{"answer", "answer", 0, Status::error, join(mark.doubts, " ")}};
    std::map<Status, int> count;
    std::string cases;
    for (auto const& part : parts) {
      auto const status = classroom::counts(part, lab, terms) ? part.status : Status::not_run;
      ++count[status];
      cases += fmt::format(
          "    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", html::escaped(lab.name),
          html::escaped(part.name == part.part ? part.part : part.part + "." + part.name),
          status == Status::pass ? ""
                                 : fmt::format(R"(<{} message="{}"/>)", element.at(status),
                                               html::escaped(part.reason)));
    }
    xml += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n{}   "
        " <system-out>{}</system-out>\n  </testsuite>\n",
        html::escaped(lab.name), parts.size(), count[Status::fail], count[Status::error],
        count[Status::not_run], cases, html::escaped(feedback(mark)));
  }
  return xml + "</testsuites>\n";
}

}  // namespace lockstep::autograde
