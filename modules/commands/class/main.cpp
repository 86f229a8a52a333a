// lab class: from a platform's download to marks.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "class/quizzes.hpp"
#include "class/steps.hpp"
#include "class_report/class_report.hpp"
#include "classroom/marking.hpp"
#include "gradebook/gradebook.hpp"
#include "presets/presets.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::class_command {
namespace {

using classroom::Standing;
using classroom::Student;
using Texts = std::vector<std::string>;

struct Request {
  Texts downloads, labs, quizzes, presets;
  std::string out, course_file, gradebook, column, out_of, seed, isolation;
  bool no_timing = false;
  bool regrade = false;
  cluster::Where where;
};

bool parse(Texts const& words, Request& request) {
  return Usage("class", "Grade a whole class. docs/instructors.md takes you through it.")
      .values("SUBMISSIONS", request.downloads,
              "A Canvas, Moodle or Gradescope download, or a folder of students; a later one "
              "replaces a student's earlier work",
              Usage::required)
      .value("--out DIR", request.out, "Where the marks go; one folder an assignment",
             Usage::required)
      .values("--labs A,B", request.labs, "Labs or tracks; by default those of the course file")
      .values("--quiz A,B", request.quizzes, "Mark these quizzes, or all, in place of labs")
      .values("--preset P", request.presets, "By default, those that can run here")
      .value("--course FILE", request.course_file, "By default course.toml, if there is one")
      .value("--gradebook CSV", request.gradebook, "Your export, to copy with one column filled")
      .value("--column NAME", request.column, "That column")
      .value("--out-of N", request.out_of, "Its maximum, if the export does not say")
      .value("--seed N", request.seed, "By default, drawn once for the assignment")
      .value("--isolation HOW", request.isolation,
             "bubblewrap, user or none; by default the best that works")
      .flag("--no-timing", request.no_timing, "Leave the timed marks out for everyone")
      .flag("--regrade", request.regrade, "Grade everyone again, on the terms given now")
      .value("--hosts A,B", request.where.hosts, "Share the work among these machines")
      .flag("--slurm", request.where.slurm, "Share the work out as a Slurm job array")
      .parse(words);
}

course_file::CourseFile syllabus_for(course::Course const& course, Request const& request) {
  auto syllabus = course_file::read_course_file(course, request.course_file, request.labs);
  if (syllabus.tasks.empty())
    throw InputError("Name the labs with --labs A,B, or in a course file.");
  if (!request.presets.empty()) syllabus.presets = request.presets;
  for (auto const& preset : syllabus.presets) {
    presets::require(preset);
  }
  if (!request.isolation.empty()) require_known("isolation", request.isolation, sandbox::choices());
  if (request.no_timing) syllabus.timing = false;
  if (request.seed.size() > 9 ||
      request.seed.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError("--seed needs a whole number of up to nine digits.");
  }
  if (!request.seed.empty()) syllabus.seed = std::stoi(request.seed);
  return syllabus;
}

std::optional<gradebook::Gradebook> gradebook_for(Request const& request) {
  if (request.gradebook.empty() != request.column.empty()) {
    throw InputError("--gradebook and --column go together. Give both.");
  }
  if (request.gradebook.empty()) return {};
  auto const out_of = csv::parse_number(request.out_of);
  if (!request.out_of.empty() && out_of.value_or(0) <= 0) {
    throw InputError("--out-of needs a number above 0.");
  }
  std::error_code absent;
  if (fs::equivalent(request.gradebook, fs::path(request.out) / "gradebook.csv", absent)) {
    throw InputError(request.gradebook +
                     " is where the filled copy goes. Give your export another name.");
  }
  return gradebook::Gradebook(request.gradebook, read_file(request.gradebook), request.column,
                              out_of);
}

gradebook::Person person_of(submissions::Submission const& who) {
  using enum gradebook::IdKind;
  using submissions::Platform;
  std::map<Platform, gradebook::IdKind> const kinds{{Platform::folders, any},
                                                    {Platform::canvas, canvas_user},
                                                    {Platform::moodle, moodle_participant},
                                                    {Platform::gradescope, school}};
  return {who.id, kinds.at(who.platform), who.email};
}

void notice(Texts& notices, std::string const& what, Texts const& items) {
  if (!items.empty()) notices.push_back(fmt::format("{}: {}", what, join(items, "; ")));
}

// The report replaces files, so it goes only where they are its own.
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
  for (auto const& name : names) {
    if (fs::exists(out / "assignment.json") || !fs::exists(out / name)) continue;
    throw InputError(
        fmt::format("{} would be replaced. Give --out a new folder.", display_path(out / name)));
  }
}

std::vector<submissions::Submission> collect(Request const& request, Texts const& labs,
                                             Texts& notices) {
  std::vector<submissions::Submission> all;
  for (auto const& path : request.downloads) {
    auto download = submissions::read_download(path, labs);
    notice(notices, "No student's, so not graded", download.ignored);
    for (auto& submission : download.submissions) {
      std::erase_if(all, [&](auto const& earlier) { return earlier.id == submission.id; });
      all.push_back(std::move(submission));
    }
  }
  std::ranges::sort(all, {}, &submissions::Submission::id);
  return all;
}

Texts lab_names(course_file::CourseFile const& syllabus) {
  Texts labs;
  for (auto const& task : syllabus.tasks) {
    labs.push_back(task.lab.name);
  }
  return labs;
}

// Each of these would otherwise change a mark in silence.
void notice_surprises(std::vector<Student> const& students, course_file::CourseFile const& syllabus,
                      fs::path const& out, Texts& notices) {
  Texts names, files, no_time, unused, gone;
  for (auto const& student : students) {
    auto const& who = student.submission;
    names.insert(names.end(), {lower_case(who.id), lower_case(who.email)});
    files.push_back(student.file_name());
    auto const escapes = [&](auto& paper) {
      return syllabus.penalises(*paper.task) && !paper.by_hand.submitted;
    };
    if (who.time.empty() && who.platform != submissions::Platform::canvas &&
        std::ranges::any_of(student.papers, escapes)) {
      no_time.push_back(who.id);
    }
  }
  for (auto const& extension : syllabus.extensions) {
    if (!contains(names, lower_case(extension.student))) unused.push_back(extension.student);
  }
  std::error_code first_run;
  for (auto const& earlier : fs::directory_iterator(out / "results", first_run)) {
    auto const name = earlier.path().stem().string();
    if (earlier.path().extension() == ".json" && !contains(files, name)) gone.push_back(name);
  }
  notice(notices, "Taken as on time, since no time is known", no_time);
  notice(notices, "Extensions that match no submission", unused);
  notice(notices, "Graded before and absent now, so left out (name both downloads to keep them)",
         gone);
}

std::vector<gradebook::Grade> grades_of(std::vector<Student> const& students) {
  std::vector<gradebook::Grade> grades;
  for (auto const& student : students) {
    auto& grade = grades.emplace_back(gradebook::Grade{person_of(student.submission), {}});
    if (student.total() && student.max_total() > 0)
      grade.share = *student.total() / student.max_total();
  }
  return grades;
}

void fill_gradebook(gradebook::Gradebook const& book, std::vector<gradebook::Grade> const& grades,
                    fs::path const& file, Texts& notices) {
  auto const filled = book.fill(grades);
  write_file(file, filled.bytes);
  notices.push_back(fmt::format("Marks filled in {}: {}", display_path(file), filled.count));
  notice(notices, "Handed in, but not in the gradebook", filled.not_in_gradebook);
  notice(notices, "In the gradebook, but handed nothing in", filled.not_handed_in);
  notice(notices, "Left as they were in the gradebook", filled.left_alone);
}

int summarise(class_report::Report const& report, std::size_t new_answers, fs::path const& out) {
  std::map<Standing, int> papers;
  for (auto const& student : report.students) {
    for (auto const& paper : student.papers) {
      ++papers[paper.standing];
      if (paper.score) continue;
      fmt::print("{:6} {}, {}: {}\n", name_of(paper.standing), student.submission.id,
                 paper.task->lab.name, printable(join(paper.remarks, " ")));
    }
  }
  for (auto const& text : report.notices) {
    fmt::print("{}\n", printable(text));
  }
  fmt::print("Students: {}. Answers: {} graded, {} missing, {} for review, {} in error{}.\n",
             report.students.size(), papers[Standing::graded], papers[Standing::missing],
             papers[Standing::review], papers[Standing::error],
             cluster::own_step() ? "" : fmt::format(" ({} checked in this run)", new_answers));
  fmt::print("Open {}. Decide by hand in {}.\n", display_path(out / "index.html"),
             display_path(out / "overrides.csv"));
  return papers[Standing::error] > 0 ? exit_fault : exit_passed;
}

// Its files have names of their own, so that it can share a folder with the labs' marks.
int grade_quizzes(course::Course const& course, Request const& request) {
  if (!request.labs.empty() || !request.course_file.empty() || !request.seed.empty()) {
    throw InputError("--quiz takes no --labs, --course or --seed. Grade labs in another run.");
  }
  if (request.where.elsewhere()) {
    throw InputError("Quizzes are marked here in a moment. Leave out --hosts and --slurm.");
  }
  auto const topics = quiz::read_topics(course.root, request.quizzes);
  auto const book = gradebook_for(request);
  check_out_folder(request);
  fs::path const out = request.out;
  std::error_code absent;
  if (fs::equivalent(request.gradebook, out / "quiz-gradebook.csv", absent)) {
    throw InputError(request.gradebook + " is where the filled copy goes. Give it another name.");
  }
  Texts stems, notices;
  for (auto const& topic : topics) {
    stems.push_back("quiz-" + topic.name);
  }
  auto const students = collect(request, stems, notices);
  auto const marks = mark_quizzes(students, topics);
  if (fs::create_directories(out)) fs::permissions(out, fs::perms::owner_all);
  write_file(out / "quiz-grades.csv", marks.csv);
  std::vector<gradebook::Grade> grades;
  for (auto const& student : students) {
    grades.push_back({person_of(student), marks.shares.at(grades.size())});
  }
  if (book) fill_gradebook(*book, grades, out / "quiz-gradebook.csv", notices);
  notices.insert(notices.begin(), marks.doubts.begin(), marks.doubts.end());
  notices.push_back(fmt::format("Students: {}. Their marks are in {}.", students.size(),
                                display_path(out / "quiz-grades.csv")));
  fmt::print("{}\n", printable(join(notices, "\n")));
  return exit_passed;
}

int grade_class(Texts const& words) {
  Request request;
  if (!parse(words, request)) return exit_passed;
  setenv("NO_COLOR", "1", 1);  // The pages quote what a terminal would show.
  auto const course = course::Course::from_environment();
  if (!request.quizzes.empty()) return grade_quizzes(course, request);
  auto const syllabus = syllabus_for(course, request);
  auto const book = gradebook_for(request);
  check_out_folder(request);
  auto const out = fs::absolute(request.out);
  Texts notices;
  auto students =
      classroom::call_roll(collect(request, lab_names(syllabus), notices), syllabus,
                           classroom::read_overrides(out / "overrides.csv", course.lab_names()));
  for (auto& student : students) {
    auto& who = student.submission;
    if (book && who.time.empty()) who.time = book->time_of(person_of(who));
  }

  if (fs::create_directories(out)) fs::permissions(out, fs::perms::owner_all);
  auto const step = cluster::own_step();
  std::optional<FileLock> alone;  // The run that started a step has the lock.
  if (!step)
    alone.emplace(out / ".lock", "Waiting for another run that is grading into this folder.");
  if (!fs::exists(out / "overrides.csv"))
    write_file(out / "overrides.csv", classroom::overrides_header);
  if (auto const status =
          step ? std::nullopt : send_to_cluster(course, request.where, syllabus, students)) {
    return *status;
  }
  classroom::Precautions precautions{request.isolation, {out / "overrides.csv"}};
  if (step) precautions.scratch_note = out / fmt::format(".scratch-{}", step->task);
  precautions.secrets.insert(precautions.secrets.end(), request.downloads.begin(),
                             request.downloads.end());
  for (auto const& file : {request.course_file, request.gradebook}) {
    if (!file.empty()) precautions.secrets.emplace_back(file);
  }
  classroom::Marking marking(course, syllabus, out, precautions,
                             request.regrade && (!step || is_first(*step)));
  classroom::check_overrides(students, marking.terms());
  if (step && take_early_step(*step, marking, students)) return exit_passed;
  auto const new_answers = marking.mark(students, default_jobs());
  for (auto& student : students) {
    classroom::settle(student, syllabus, marking.terms());
  }

  notice_surprises(students, syllabus, out, notices);
  if (book) {
    fill_gradebook(*book, grades_of(students), out / "gradebook.csv", notices);
  } else if (fs::exists(out / "gradebook.csv")) {
    notices.emplace_back(
        "gradebook.csv is from an earlier run. Give --gradebook to bring it up to date.");
  }
  class_report::Report const report{syllabus, marking.terms(), students, notices};
  class_report::write_report(report, out);
  return summarise(report, new_answers, out);
}

}  // namespace
}  // namespace lockstep::class_command

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::class_command::grade_class);
}
