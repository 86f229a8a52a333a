// The spreadsheets, and where each part of the report goes.
#include <fmt/core.h>

#include <set>

#include "class_report/class_report.hpp"
#include "formats/csv.hpp"
#include "submissions/entries.hpp"
#include "support/files.hpp"

namespace lockstep::class_report {
namespace {

using csv::number_text;
using csv::text_cell;

std::string number_cell(std::optional<double> number) { return number ? number_text(*number) : ""; }

std::string totals_csv(std::vector<Student> const& students) {
  std::string csv = "student,name,total,max_total\n";
  for (auto const& student : students) {
    csv += fmt::format("{},{},{},{}\n", text_cell(student.who.id), text_cell(student.who.name),
                       number_cell(student.total()), number_text(student.max_total()));
  }
  return csv;
}

std::string history_csv(std::vector<classroom::Change> const& changes) {
  std::string csv = "time,student,lab,before,after,why\n";
  for (auto const& [time, student, lab, before, after, why] : changes) {
    csv += fmt::format("{},{},{},{},{},{}\n", time, text_cell(student), lab, before, after,
                       text_cell(why));
  }
  return csv;
}

// New files wait here until all are written. Renaming them into place needs no space on the disk.
class Staging {
 public:
  explicit Staging(fs::path folder) : folder_(std::move(folder)) {
    fs::remove_all(root());
    fs::create_directories(root() / "old");
  }
  Staging(Staging const&) = delete;
  Staging& operator=(Staging const&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(root(), ignored);
  }

  void write(fs::path const& name, std::string const& text) {
    write_file(root() / "new" / name, text);
    names_.insert(*name.begin());
  }

  void commit() const {
    for (auto const& name : names_) {
      // Results hold the seed, and an answer may run as another user of the machine.
      fs::permissions(root() / "new" / name, fs::perms::others_all, fs::perm_options::remove);
      if (fs::is_directory(fs::symlink_status(folder_ / name)) ||
          fs::is_directory(root() / "new" / name)) {
        std::error_code absent;
        fs::rename(folder_ / name, root() / "old" / name, absent);
      }
      fs::rename(root() / "new" / name, folder_ / name);
    }
  }

 private:
  fs::path root() const { return folder_ / ".staging"; }

  fs::path folder_;
  std::set<fs::path> names_;
};

}  // namespace

std::vector<std::string> const& report_names() {
  static std::vector<std::string> const names{
      "grades.csv", "totals.csv", "index.html",       "feedback", "results",
      "junit",      "similarity", "mark-history.csv", "record",   "record.json"};
  return names;
}

std::string grades_csv(std::vector<Student> const& students) {
  std::string csv = "student,lab,score,max_score,status\n";
  for (auto const& student : students) {
    for (auto const& graded : student.answers) {
      csv += fmt::format("{},{},{},{},{}\n", text_cell(student.who.id), graded.task->lab.name,
                         number_cell(graded.score), graded.max_score, name_of(graded.status));
    }
  }
  return csv;
}

Files feedback_to_upload(Report const& report, classroom::Record const& record) {
  std::map<std::string, std::vector<Student const*>> readers;
  for (auto const& student : report.students) {
    // Canvas takes a page only for a file of the student's last submission, which has the highest
    // number.
    submissions::Submission const* last = nullptr;
    for (auto const upload : student.uploads) {
      auto const& one = record.uploads[upload].submission;
      if (!one.feedback_name.empty() && (last == nullptr || one.number >= last->number))
        last = &one;
    }
    if (last != nullptr && student.doubt.empty()) readers[last->feedback_name].push_back(&student);
  }
  Files pages;
  for (auto const& [name, students] : readers) {
    auto common = *students[0];
    for (std::size_t task = 0; task < common.answers.size(); ++task) {
      auto& answer = common.answers[task].choice.answer;
      for (auto const* other : students) {
        if (other->answers[task].choice.answer != answer) answer.reset();
      }
    }
    pages[name] = students.size() == 1 ? feedback_page(report, common) : group_page(report, common);
  }
  return pages;
}

void write_together(Files const& files, fs::path const& folder) {
  Staging staging(folder);
  for (auto const& [name, text] : files) {
    staging.write(name, text);
  }
  staging.commit();
}

void write_report(Report const& report, classroom::Record const& record, Files const& more,
                  fs::path const& folder) {
  Staging staging(folder);
  for (auto const& student : report.students) {
    auto const name = student.file_name();
    staging.write("feedback/" + name + ".html", feedback_page(report, student));
    staging.write("results/" + name + ".json", result_json(student));
    staging.write("junit/" + name + ".xml", junit_xml(student, report.terms));
    for (auto const& graded : student.answers) {
      if (!graded.choice.answer) continue;
      staging.write(
          fmt::format("similarity/{0}/submissions/{1}/{0}.cpp", graded.task->lab.name, name),
          graded.choice.answer->text);
    }
  }
  for (auto const& task : report.plan.tasks) {
    staging.write(fmt::format("similarity/{0}/base/{0}.cpp", task.lab.name),
                  read_file(task.lab.starter()));
  }
  if (auto const pages = feedback_to_upload(report, record); !pages.empty()) {
    bool const canvas = record.platform() == submissions::Platform::canvas;
    staging.write(canvas ? "feedback-for-canvas.zip" : "feedback-for-moodle.zip",
                  submissions::zip_of(pages));
  }
  staging.write("index.html", class_page(report));
  staging.write("totals.csv", totals_csv(report.students));
  staging.write("grades.csv", grades_csv(report.students));
  staging.write("mark-history.csv", history_csv(record.changes));
  staging.write("record.json", store_record(record, folder));
  for (auto const& [name, text] : more) {
    staging.write(name, text);
  }
  staging.commit();
}

}  // namespace lockstep::class_report
