// The spreadsheets, and where each part of the report goes.
#include <fmt/core.h>

#include <set>

#include "class_report/class_report.hpp"
#include "formats/csv.hpp"
#include "support/files.hpp"

namespace lockstep::class_report {
namespace {

using csv::number_text;
using csv::text_cell;

std::string number_cell(std::optional<double> number) { return number ? number_text(*number) : ""; }

std::string totals_csv(std::vector<Student> const& students) {
  std::string csv = "student,name,total,max_total\n";
  for (auto const& student : students) {
    csv += fmt::format("{},{},{},{}\n", text_cell(student.submission.id),
                       text_cell(student.submission.name), number_cell(student.total()),
                       number_text(student.max_total()));
  }
  return csv;
}

void remove_all_but(std::set<fs::path> const& kept, fs::path const& folder) {
  if (!fs::is_directory(fs::symlink_status(folder))) return;
  for (auto const& path : std::vector<fs::path>(fs::directory_iterator(folder), {})) {
    remove_all_but(kept, path);
    std::error_code not_empty;
    if (!kept.contains(path)) fs::remove(path, not_empty);
  }
}

}  // namespace

std::vector<std::string> const& report_names() {
  static std::vector<std::string> const names{"grades.csv", "totals.csv", "index.html", "feedback",
                                              "results",    "junit",      "similarity"};
  return names;
}

std::string grades_csv(std::vector<Student> const& students) {
  std::string csv = "student,lab,score,max_score,status\n";
  for (auto const& student : students) {
    for (auto const& paper : student.papers) {
      csv += fmt::format("{},{},{},{},{}\n", text_cell(student.submission.id), paper.task->lab.name,
                         number_cell(paper.score), paper.max_score, name_of(paper.standing));
    }
  }
  return csv;
}

void write_report(Report const& report, fs::path const& folder) {
  std::set<fs::path> written;
  auto const write = [&](fs::path const& name, std::string const& text) {
    write_file(*written.insert(folder / name).first, text);
  };
  for (auto const& student : report.students) {
    auto const name = student.file_name();
    write("feedback/" + name + ".html", feedback_page(report, student));
    write("results/" + name + ".json", result_json(student));
    write("junit/" + name + ".xml", junit_xml(student, report.terms));
    for (auto const& paper : student.papers) {
      if (!paper.choice.answer) continue;
      write(fmt::format("similarity/{0}/submissions/{1}/{0}.cpp", paper.task->lab.name, name),
            paper.choice.answer->text);
    }
  }
  for (auto const& task : report.syllabus.tasks) {
    write(fmt::format("similarity/{0}/base/{0}.cpp", task.lab.name), read_file(task.lab.starter()));
  }
  write("index.html", class_page(report));
  write("totals.csv", totals_csv(report.students));
  write("grades.csv", grades_csv(report.students));
  for (auto const& name : report_names()) {
    remove_all_but(written, folder / name);
  }
}

}  // namespace lockstep::class_report
