// What `lab grade --json` prints, with whose it is and what the course makes of it.
#include "class_report/class_report.hpp"
#include "results/verdicts_json.hpp"
#include "support/text.hpp"

namespace lockstep::class_report {

std::string result_json(Student const& student) {
  std::vector<LabResult> results;
  auto grades = Json::array();
  for (auto const& graded : student.answers) {
    if (graded.result) results.push_back(*graded.result);
    auto const& answer = graded.choice.answer;
    grades.push_back({{"lab", graded.task->lab.name},
                      {"status", name_of(graded.status)},
                      {"score", or_null(graded.score)},
                      {"max_score", graded.max_score},
                      {"weight", graded.task->weight},
                      {"remarks", graded.remarks},
                      {"history", graded.history},
                      {"file", answer ? Json(answer->path) : Json()},
                      {"sha256", answer ? Json(digest(answer->text)) : Json()}});
  }
  auto json = Json::parse(to_json_text(results));
  json["student"] = student.who.id;
  json["name"] = student.who.name;
  json["commit"] = student.who.commit;
  json["grades"] = grades;
  return text_of(json);
}

}  // namespace lockstep::class_report
