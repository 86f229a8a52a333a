// The top of the class page: the answers that a person should read before the marks go out.
#include <fmt/core.h>

#include <algorithm>

#include "assessment/fingerprint.hpp"
#include "class_report/class_report.hpp"
#include "classroom/counted_marks.hpp"
#include "formats/html.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::class_report {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string section(std::string const& title, std::vector<std::string> const& headings,
                    Rows const& rows) {
  return rows.empty() ? "" : "<h3>" + title + "</h3>\n" + html::table(headings, rows);
}

void add_matches(Report const& report, std::size_t task, Rows& rows) {
  struct Alike {
    std::vector<std::string> links;
    std::set<std::string> authors;  // A group is one author.
  };
  std::map<std::string, Alike> by_fingerprint;
  for (auto const& student : report.students) {
    auto const& graded = student.answers[task];
    if (!graded.choice.answer) continue;
    auto& alike = by_fingerprint[assessment::fingerprint(graded.choice.answer->text)];
    alike.links.push_back(link_to(student));
    std::set const names(graded.names.begin(), graded.names.end());
    alike.authors.insert(join({names.begin(), names.end()}, "\n"));
  }
  auto const& lab = report.plan.tasks[task].lab;
  by_fingerprint.erase(assessment::fingerprint(read_file(lab.starter())));
  auto const solution = report.solutions.contains(lab.name)
                            ? assessment::fingerprint(report.solutions.at(lab.name))
                            : "";
  for (auto const& [fingerprint, alike] : by_fingerprint) {
    if (fingerprint != solution && alike.authors.size() < 2) continue;
    rows.push_back({html::escaped(lab.name),
                    fingerprint == solution ? "the stock solution" : "each other",
                    join(alike.links, ", ")});
  }
}

}  // namespace

std::string read_these(Report const& report) {
  Rows matches, passed_over, uncompiled, changes;
  for (std::size_t task = 0; task < report.plan.tasks.size(); ++task) {
    add_matches(report, task, matches);
  }
  for (auto const& student : report.students) {
    if (!student.passed_over.empty())
      passed_over.push_back({link_to(student), html::escaped(listing(student.passed_over))});
    for (auto const& graded : student.answers) {
      if (!graded.result || !classroom::failed_to_compile(*graded.result)) continue;
      auto const error =
          std::ranges::find(graded.result->findings, std::string("compile_error"), &Finding::kind);
      uncompiled.push_back(
          {link_to(student), html::escaped(graded.task->lab.name), html::escaped(error->message)});
    }
  }
  for (auto const& change : report.changes) {
    changes.push_back({html::escaped(change.student), html::escaped(change.lab),
                       html::escaped(change.before), html::escaped(change.after),
                       html::escaped(change.why)});
  }
  auto const sections = section("Answers that match, apart from names, comments and layout",
                                {"Lab", "They match", "Students"}, matches) +
                        (matches.empty() ? ""
                                         : "<p class=\"aside\">A match is not proof of copying. "
                                           "Short answers often match by chance.</p>\n") +
                        section("Files that were passed over", {"Student", "Files"}, passed_over) +
                        section("Compile errors", {"Student", "Lab", "First error"}, uncompiled) +
                        section("Marks that changed in this run",
                                {"Student", "Lab", "Before", "Now", "Why"}, changes);
  return "<h2>Read these</h2>\n" + (sections.empty()
                                        ? "<p>No answers match, no file was passed over, every "
                                          "answer compiles, and no mark changed.</p>\n"
                                        : sections);
}

}  // namespace lockstep::class_report
