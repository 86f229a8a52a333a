// The instructor's page: who needs a decision, how each lab went, and every mark.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "class_report/class_report.hpp"
#include "formats/html.hpp"
#include "support/text.hpp"

namespace lockstep::class_report {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string bar(std::size_t count, std::size_t longest) {
  if (count == 0) return "";
  return fmt::format(R"(<span class="bar" style="width: {}px"></span>{})",
                     2 + 300 * count / longest, count);
}

std::string held_answers(Report const& report) {
  Rows rows;
  for (auto const& student : report.students) {
    for (auto const& graded : student.answers) {
      if (!graded.is_held()) continue;
      rows.push_back({link_to(student), html::escaped(graded.task->lab.name),
                      html::badge(name_of(graded.status)),
                      html::escaped(join(graded.remarks, " "))});
    }
  }
  if (rows.empty()) return {};
  return "<h2>Waiting for you</h2>\n<p>Give a score, a file or a time in overrides.csv, and run "
         "the command again. That also tries each error again.</p>\n" +
         html::table({"Student", "Lab", "Status", "Why"}, rows);
}

std::string spread(Report const& report, std::size_t task) {
  std::vector<double> scores;
  int most = 0;
  for (auto const& student : report.students) {
    most = std::max(most, student.answers[task].max_score);
  }
  std::vector<std::size_t> students_with(most + 1);
  for (auto const& student : report.students) {
    auto const& graded = student.answers[task];
    if (graded.status != classroom::GradeStatus::graded) continue;
    scores.push_back(graded.score.value());
    ++students_with.at(static_cast<std::size_t>(std::floor(scores.back())));
  }
  if (scores.empty()) return "<p>No answer has a mark.</p>\n";
  std::ranges::sort(scores);
  Rows rows;
  for (auto score = students_with.size(); score-- > 0;) {
    rows.push_back(
        {std::to_string(score), bar(students_with[score], std::ranges::max(students_with))});
  }
  auto const count = scores.size();
  return fmt::format(
             "<p>{} of {} graded. Mean {:.1f}, median {:g}, out of {}.</p>\n", count,
             report.students.size(),
             std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(count),
             (scores[(count - 1) / 2] + scores[count / 2]) / 2, students_with.size() - 1) +
         html::table({"Mark", "Students"}, rows);
}

std::string common_findings(Report const& report, std::size_t task) {
  constexpr std::size_t most_shown = 8;
  std::map<std::pair<std::string, std::string>, std::vector<Student const*>> by_kind_and_cause;
  for (auto const& student : report.students) {
    auto const& result = student.answers[task].result;
    if (!result) continue;
    std::set<std::string> kinds;
    for (auto const& finding : result->findings) {
      if (kinds.insert(finding.kind).second) {
        by_kind_and_cause[{finding.kind, finding.cause}].push_back(&student);
      }
    }
  }
  std::vector<std::pair<std::pair<std::string, std::string>, std::vector<Student const*>>> ranked(
      by_kind_and_cause.begin(), by_kind_and_cause.end());
  std::ranges::stable_sort(ranked, std::greater(), [](auto& found) { return found.second.size(); });
  Rows rows;
  for (auto const& [finding, students] : ranked) {
    if (rows.size() == most_shown) break;
    rows.push_back({html::escaped(finding.first), std::to_string(students.size()),
                    link_to(*students[0]), html::escaped(finding.second)});
  }
  return rows.empty()
             ? ""
             : html::table({"Most common findings", "Students", "Example", "Likely cause"}, rows);
}

std::string every_mark(Report const& report) {
  std::vector<std::string> headings{"Student", "Name"};
  for (auto const& task : report.plan.tasks) {
    headings.push_back(html::escaped(task.lab.name));
  }
  headings.emplace_back("Total");
  Rows rows;
  for (auto const& student : report.students) {
    auto& row = rows.emplace_back(std::vector{link_to(student), html::escaped(student.who.name)});
    for (auto const& graded : student.answers) {
      row.push_back(graded.status == classroom::GradeStatus::graded
                        ? html::out_of(graded.score, graded.max_score) +
                              (graded.decision.merged.score ? ", by hand" : "")
                        : html::badge(name_of(graded.status)));
    }
    row.push_back(html::out_of(student.total(), student.max_total()));
  }
  return "<h2>Every mark</h2>\n" + html::table(headings, rows);
}

}  // namespace

std::string link_to(Student const& student) {
  return fmt::format(R"(<a href="feedback/{}.html">{}</a>)", student.file_name(),
                     html::escaped(student.who.id));
}

std::string class_page(Report const& report) {
  std::vector<std::string> presets;
  for (auto const& [preset, version] : report.terms.kokkos) {
    presets.push_back(preset == version ? preset : fmt::format("{} (Kokkos {})", preset, version));
  }
  std::set<std::string> isolations;
  for (auto const& student : report.students) {
    for (auto const& graded : student.answers) {
      if (graded.choice.answer && graded.result) isolations.insert(graded.result->isolation);
    }
  }
  auto body =
      fmt::format("<p>Students: {}. Presets: {}. Seed: {}. Isolation: {}.</p>\n",
                  report.students.size(), html::escaped(join(presets, ", ")), report.terms.seed,
                  html::escaped(join({isolations.begin(), isolations.end()}, ", ")));
  body = read_these(report) + held_answers(report) + "<h2>This run</h2>\n" + body +
         html::bullets(report.notices);
  for (std::size_t task = 0; task < report.plan.tasks.size(); ++task) {
    auto const& lab = report.plan.tasks[task].lab;
    body += fmt::format("<h2>{}: {}</h2>\n", html::escaped(lab.name), html::escaped(lab.title)) +
            spread(report, task) + common_findings(report, task);
  }
  return html::page(report.plan.name.empty() ? "The class" : report.plan.name,
                    body + every_mark(report));
}

}  // namespace lockstep::class_report
