// lab class --total: one mark for the term, from the folders of its assignments.
#include <fmt/core.h>

#include "class/request.hpp"
#include "class_report/class_report.hpp"
#include "classroom/term_total.hpp"
#include "formats/csv.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::class_command {

int total_term(course::Course const& course, Request const& request) {
  auto const plan = course_file::read_course_file(course, request.course_file, {});
  std::vector<classroom::Assignment> assignments;
  std::set<fs::path> named;
  auto kind = gradebook::IdKind::any;
  for (auto const& folder : request.downloads) {
    if (!named.insert(fs::weakly_canonical(fs::absolute(folder) / "")).second)
      throw InputError(folder + " is named twice.");
    auto& record =
        assignments.emplace_back(classroom::Assignment{folder, classroom::read_record(folder)})
            .record;
    if (record.platform() == submissions::Platform::canvas) kind = gradebook::IdKind::canvas_user;
  }
  classroom::Record given;
  read_sheets(request, "term-gradebook.csv", given);
  classroom::Sheets const sheets(given);

  std::string csv = "student,name,total,max_total,percent,slip_days_used,notes\n";
  std::vector<gradebook::Grade> grades;
  Texts notices, waiting;
  for (auto const& one : classroom::total_term(assignments, plan.term)) {
    auto& grade = grades.emplace_back(gradebook::Grade{{one.id, kind, one.email}, {}});
    if (one.total && one.max_total > 0) grade.share = *one.total / one.max_total;
    if (!one.total) waiting.push_back(one.id);
    csv +=
        fmt::format("{},{},{},{},{},{},{}\n", csv::text_cell(one.id), csv::text_cell(one.name),
                    one.total ? csv::number_text(*one.total) : "", csv::number_text(one.max_total),
                    grade.share ? csv::number_text(100 * *grade.share) : "", one.slip_days_used,
                    csv::text_cell(join(one.notes, "; ")));
  }
  class_report::Files files{{"term.csv", csv}};
  if (sheets.gradebook)
    files["term-gradebook.csv"] =
        class_report::filled_gradebook(*sheets.gradebook, grades, notices);
  make_out_folder(request);
  fs::path const out = request.out;
  FileLock const lock(out / ".lock");
  class_report::write_together(files, out);
  classroom::notice(notices, "These students have no total, because a mark is held", waiting);
  notices.push_back(fmt::format("Students: {}. Their totals are in {}.", grades.size(),
                                display_path(out / "term.csv")));
  fmt::print("{}\n", printable(join(notices, "\n")));
  return exit_passed;
}

}  // namespace lockstep::class_command
