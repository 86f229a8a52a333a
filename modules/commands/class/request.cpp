#include "class/request.hpp"

#include <fmt/core.h>

#include "class_report/class_report.hpp"
#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::class_command {

std::optional<Request> parse(Texts const& words) {
  Request request;
  bool const go_on =
      Usage("class", "Grade a whole class. docs/instructors.md takes you through it.")
          .values("SUBMISSIONS", request.downloads,
                  "A Canvas, Moodle or Gradescope download, or a folder of students; name later "
                  "downloads after earlier ones",
                  Usage::required)
          .value("--out DIR", request.out, "Where the marks go; one folder per assignment",
                 Usage::required)
          .values("--labs A,B", request.labs, "Labs or tracks; by default those of the course file")
          .values("--quiz A,B", request.quizzes, "Mark these quizzes, or all, in place of labs")
          .values("--preset P", request.presets, "By default, those that can run here")
          .value("--course FILE", request.course_file, "By default course.toml, if there is one")
          .value("--roster CSV", request.roster, "The students, and their groups if they have any")
          .value("--gradebook CSV", request.gradebook,
                 "Your export, to copy with one column filled")
          .value("--column NAME", request.column, "That column")
          .value("--out-of N", request.out_of, "Its maximum, if the export does not say")
          .value("--seed N", request.seed, "By default, drawn once for the assignment")
          .value("--isolation HOW", request.isolation,
                 "bubblewrap, user or none; by default the best that works")
          .flag("--no-timing", request.no_timing, "Leave the timed marks out for everyone")
          .flag("--regrade", request.regrade, "Grade everyone again, on the terms given now")
          .flag("--freeze", request.freeze, "Keep these marks as they are in later runs")
          .flag("--unfreeze", request.unfreeze, "Let frozen marks change again")
          .flag("--questions", request.questions,
                "Write questions on each student's own code, for an oral test")
          .flag("--total", request.total,
                "Total the term; name the assignments' folders as SUBMISSIONS")
          .value("--hosts A,B", request.where.hosts, "Share the work among these machines")
          .flag("--slurm", request.where.slurm, "Share the work out as a Slurm job array")
          .parse(words);
  if (!go_on) return {};
  if (request.gradebook.empty() != request.column.empty()) {
    throw InputError("--gradebook and --column go together. Give both.");
  }
  bool const for_labs = !request.labs.empty() || !request.seed.empty() || request.freeze ||
                        request.unfreeze || request.questions || request.where.elsewhere();
  if ((request.total || !request.quizzes.empty()) && for_labs) {
    throw InputError(
        "--quiz and --total take none of the options for grading labs, such as --labs, --seed, "
        "--freeze and --hosts.");
  }
  if (request.total && (!request.quizzes.empty() || !request.roster.empty())) {
    throw InputError(
        "--total takes no --quiz or --roster. It adds up the labs that were graded before.");
  }
  return request;
}

void read_sheets(Request const& request, std::string const& copy, classroom::Record& record) {
  if (!request.roster.empty())
    record.roster = {printable(request.roster), read_file(request.roster)};
  if (request.gradebook.empty()) return;
  auto const out_of = numbers::unambiguous(request.out_of).value_or(0);
  if (!request.out_of.empty() && out_of <= 0) throw InputError("--out-of needs a number above 0.");
  std::error_code absent;
  if (fs::equivalent(request.gradebook, fs::path(request.out) / copy, absent)) {
    throw InputError(request.gradebook +
                     " is where the filled copy goes. Give your export another name.");
  }
  record.gradebook = {printable(request.gradebook), read_file(request.gradebook), request.column,
                      out_of};
}

void check_out_folder(Request const& request) {
  fs::path const out = request.out;
  if (out.empty() || (fs::exists(out) && !fs::is_directory(out))) {
    throw InputError(fmt::format("--out needs a folder, and \"{}\" is not one.", request.out));
  }
  for (auto const& download : request.downloads) {
    auto const within = fs::weakly_canonical(fs::absolute(out))
                            .lexically_relative(fs::weakly_canonical(fs::absolute(download)));
    if (*within.begin() == "..") continue;
    throw InputError(fmt::format("{} would be taken for a student. Put --out outside {}.",
                                 request.out, download));
  }
  auto names = class_report::report_names();
  names.insert(names.end(), {"cache", "gradebook.csv"});
  if (request.questions) names.emplace_back("questions");
  for (auto const& name : names) {
    if (fs::exists(out / "assignment.json") || !fs::exists(out / name)) continue;
    throw InputError(
        fmt::format("{} would be replaced. Give --out a new folder.", display_path(out / name)));
  }
}

void make_out_folder(Request const& request) {
  if (fs::create_directories(request.out)) fs::permissions(request.out, fs::perms::owner_all);
}

}  // namespace lockstep::class_command
