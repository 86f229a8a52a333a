// What `lab grade --json` prints, with whose it is and what the course makes of it.
#include "class_report/class_report.hpp"
#include "results/verdicts_json.hpp"
#include "support/text.hpp"

namespace lockstep::class_report {

std::string result_json(Student const& student) {
  std::vector<LabResult> results;
  auto grades = Json::array();
  for (auto const& paper : student.papers) {
    if (paper.result) results.push_back(*paper.result);
    auto const& answer = paper.choice.answer;
    grades.push_back({{"lab", paper.task->lab.name},
                      {"status", name_of(paper.standing)},
                      {"score", or_null(paper.score)},
                      {"max_score", paper.max_score},
                      {"weight", paper.task->weight},
                      {"remarks", paper.remarks},
                      {"file", answer ? Json(answer->path) : Json()},
                      {"sha256", answer ? Json(digest(answer->text)) : Json()}});
  }
  auto json = Json::parse(to_json_text(results));
  json["student"] = student.submission.id;
  json["name"] = student.submission.name;
  json["commit"] = student.submission.commit;
  json["grades"] = grades;
  return text_of(json);
}

}  // namespace lockstep::class_report
