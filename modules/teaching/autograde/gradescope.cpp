#include "autograde/gradescope.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "classroom/counted_marks.hpp"
#include "formats/timestamp.hpp"
#include "grader/feedback.hpp"
#include "results/verdicts_json.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::autograde {
namespace {

struct EarlierUpload {
  std::time_t time;
  std::map<std::string, Json> tests;  // By lab, as we reported them. Empty if it got no result.
};

struct History {
  std::optional<std::time_t> now;
  std::vector<std::string> names;      // Of every member of a group, so the latest deadline holds.
  std::vector<EarlierUpload> earlier;  // The oldest is first.
};

// Null if there is no such value.
Json lookup(Json const& json, char const* path) {
  Json::json_pointer const pointer(path);
  return json.contains(pointer) ? json.at(pointer) : Json();
}

std::string text_at(Json const& json, char const* path) {
  auto const value = lookup(json, path);
  return value.is_string() ? value.get<std::string>() : "";
}

History read_history(std::string const& text) {
  auto const metadata = text.empty() ? Json::object() : Json::parse(text, nullptr, false);
  if (!metadata.is_object()) throw Fault("submission_metadata.json is not a JSON object.");
  History history{parse_timestamp(text_at(metadata, "/created_at")), {}, {}};
  for (auto const& user : lookup(metadata, "/users")) {
    history.names.insert(history.names.end(), {text_at(user, "/email"), text_at(user, "/sid")});
  }
  std::erase(history.names, "");
  for (auto const& upload : lookup(metadata, "/previous_submissions")) {
    auto const time = parse_timestamp(text_at(upload, "/submission_time"));
    if (!time || (history.now && *time >= *history.now)) continue;
    history.earlier.push_back({*time, {}});
    for (auto const& test : lookup(upload, "/results/tests")) {
      if (auto const lab = text_at(test, "/extra_data/lab"); !lab.empty())
        history.earlier.back().tests[lab] = test;
    }
  }
  std::ranges::sort(history.earlier, {}, &EarlierUpload::time);
  return history;
}

std::string digest_in(EarlierUpload const& upload, std::string const& lab) {
  return upload.tests.contains(lab) ? text_at(upload.tests.at(lab), "/extra_data/sha256") : "";
}

// A file counts from the first time that it was handed in.
void take_late_penalty(LabMark& mark, History const& history,
                       course_file::CourseFile const& assignment) {
  if (mark.score == 0 || !assignment.penalises(*mark.task)) return;
  auto const& lab = mark.task->lab.name;
  auto const first = std::ranges::find(history.earlier, digest(mark.choice.answer->text),
                                       [&](auto const& upload) { return digest_in(upload, lab); });
  auto const time = first == history.earlier.end() ? history.now : first->time;
  if (!time) {
    mark.doubts.emplace_back("The late penalty needs the time of handing in, which is not known.");
    return;
  }
  auto const penalty = assignment.penalty(*mark.task, history.names, *time);
  for (auto const& upload : history.earlier) {
    if (upload.tests.empty() &&
        assignment.penalty(*mark.task, history.names, upload.time).share_kept >
            penalty.share_kept) {
      mark.doubts.emplace_back(
          "It is late, but an earlier upload that got no result may hold the same file.");
      return;
    }
  }
  mark.score *= penalty.share_kept;
  if (!penalty.reason.empty()) mark.remarks.push_back(penalty.reason);
}

double rounded(double score) { return std::round(score * 100) / 100; }

Json test_of(LabMark const& mark, classroom::Terms const& terms) {
  auto const& lab = mark.task->lab;
  auto counted = mark.result.value_or(LabResult{});
  std::erase_if(counted.marks, [&](auto& one) { return !classroom::counts(one, lab, terms); });
  return {{"name", fmt::format("{}: {}", lab.name, lab.title)},
          {"score", rounded(mark.task->weight * mark.score)},
          {"max_score", mark.task->weight * mark.max_score},
          {"status", mark.score == mark.max_score ? "passed" : "failed"},
          {"output", feedback(mark) + "\n" + grader::marks_text(counted)},
          {"extra_data",
           {{"status", mark.status()},
            {"isolation", counted.isolation},
            {"lab", lab.name},
            {"sha256", mark.choice.answer ? digest(mark.choice.answer->text) : ""}}}};
}

// A lab that this upload leaves out keeps the mark of its latest answer.
void keep_earlier_mark(Json& test, LabMark& mark, History const& history) {
  auto const& lab = mark.task->lab.name;
  auto const latest =
      std::find_if(history.earlier.rbegin(), history.earlier.rend(),
                   [&](auto const& upload) { return !digest_in(upload, lab).empty(); });
  if (latest == history.earlier.rend()) return;
  auto const& earlier = latest->tests.at(lab);
  if (lookup(earlier, "/max_score") != test["max_score"] ||
      !lookup(earlier, "/score").is_number()) {
    mark.doubts.emplace_back("An earlier upload answered this lab, and was marked on other terms.");
    return;
  }
  for (auto const* key : {"/score", "/status", "/extra_data"}) {
    test[Json::json_pointer(key)] = lookup(earlier, key);
  }
  test["output"] =
      "This upload has no answer to this lab, so the mark of your earlier answer stays.";
}

}  // namespace

std::optional<std::string> gradescope_results(std::vector<LabMark>& marks,
                                              std::string const& metadata,
                                              course_file::CourseFile const& assignment,
                                              classroom::Terms const& terms) {
  auto const history = read_history(metadata);
  auto tests = Json::array();
  double total = 0;
  for (auto& mark : marks) {
    take_late_penalty(mark, history, assignment);
    auto test = test_of(mark, terms);
    if (mark.status() == "missing") keep_earlier_mark(test, mark, history);
    test["number"] = std::to_string(tests.size() + 1);
    total += test["score"].get<double>();
    tests.push_back(test);
  }
  auto const leaves_total_open = [](auto const& mark) {
    return !mark.doubts.empty() && mark.task->weight > 0;
  };
  if (std::ranges::any_of(marks, leaves_total_open)) return {};
  return text_of({{"score", rounded(total)},
                  {"output", what_counts},
                  {"output_format", "text"},
                  {"test_output_format", "text"},
                  {"test_name_format", "text"},
                  {"visibility", "visible"},
                  {"stdout_visibility", "hidden"},
                  {"extra_data", {{"kokkos", terms.kokkos}}},
                  {"tests", tests}});
}

}  // namespace lockstep::autograde
