#include "classroom/student.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "course/find_answers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

using submissions::Choice;
using submissions::Expected;
using submissions::File;
using submissions::Submission;
using Rows = std::vector<Override const*>;

constexpr char const* no_file = "none";

std::map<std::size_t, Rows> rows_by_person(std::vector<Override> const& overrides, People& people,
                                           std::vector<std::string> const& labs, Notices& notices) {
  std::map<std::size_t, Rows> rows;
  std::vector<std::string> other_labs, absent;
  for (auto const& row : overrides) {
    if (!row.lab.empty() && !contains(labs, row.lab)) {
      other_labs.push_back(fmt::format("{} ({})", row.where, row.lab));
      continue;
    }
    auto found = people.find(row.student);
    if (found.size() > 1) {
      throw InputError(fmt::format(R"({}: "{}" could be {} or {}. Use the id in grades.csv.)",
                                   row.where, row.student, people.all()[found[0]].who.id,
                                   people.all()[found[1]].who.id));
    }
    if (found.empty()) found = {people.add(row.student)};
    if (people.all()[found[0]].uploads.empty())
      absent.push_back(fmt::format("{} ({})", row.where, row.student));
    rows[found[0]].push_back(&row);
  }
  notice(notices, "These overrides were not used, because their labs are not in this assignment",
         other_labs);
  notice(notices, "These overrides are for students who are in no download. Check their ids",
         absent);
  return rows;
}

class AnswerFinder {
 public:
  AnswerFinder(Record& record, People const& people, course_file::CourseFile const& plan,
               fs::path folder)
      : record_(record),
        people_(people),
        plan_(plan),
        folder_(std::move(folder)),
        judged_before_(std::exchange(record.judged, {})) {
    for (auto const& task : plan.tasks) {
      expected_[task.lab.name] = submissions::expected_for(task.lab, plan.lab_names());
    }
  }

  GradedAnswer answer_of(Person const& person, course_file::Task const& task, Rows const& rows);
  std::vector<File> passed_over(Student const& student) const;

  std::vector<std::string> outdated, after_freezing;

 private:
  History::Work chosen_work(History const& history, Expected const& expected,
                            std::string const& path) const;
  void decide(Person const& person, Rows const& rows, RecordedMark const* earlier,
              History const& history, History::Work& work, GradedAnswer& graded);
  bool has_later_deadline(Submission const& submission, course_file::Task const& task) const;

  Record& record_;
  People const& people_;
  course_file::CourseFile const& plan_;
  fs::path folder_;
  std::map<std::string, std::string> judged_before_;
  std::map<std::string, Expected> expected_;
};

History::Work AnswerFinder::chosen_work(History const& history, Expected const& expected,
                                        std::string const& path) const {
  auto work = history.latest([&](Submission const& one) {
    return std::ranges::count(one.files, path, &File::path) > 0 ? choose_answer(one, expected, path)
                                                                : Choice{};
  });
  if (work.upload) return work;
  if (fs::is_regular_file(folder_ / path)) {
    Submission const mailed{
        .id = "", .files = {{path, read_text(folder_ / path, course::most_answer_bytes)}}};
    return {choose_answer(mailed, expected, path)};
  }
  return {
      {.doubt = fmt::format(
           "The chosen file \"{}\" is neither in the submission nor in the assignment's folder.",
           path)}};
}

void AnswerFinder::decide(Person const& person, Rows const& rows, RecordedMark const* earlier,
                          History const& history, History::Work& work, GradedAnswer& graded) {
  auto const& lab = graded.task->lab.name;
  std::vector<std::string> present{graded.sha256};
  std::set<std::string> contents;
  // A chosen file comes first, because the other rows may have judged it.
  for (bool const chooses : {true, false}) {
    for (auto const* row : rows) {
      if (chooses == row->file.empty() || (!row->lab.empty() && row->lab != lab)) continue;
      contents.insert(row->contents());
      auto const key = digest(fmt::format("{}\n{}\n{}", person.key, lab, row->contents()));
      // A new row is about the file in the last report, which may have been replaced since. But a
      // time or a choice of file that nothing was waiting for is about the file that is new.
      bool const from_report =
          earlier != nullptr && !earlier->sha256.empty() &&
          (!earlier->has_score() || row->score || row->add || !(chooses || row->submitted));
      auto const& judged = record_.judged[key] =
          !row->sha256.empty()           ? row->sha256
          : judged_before_.contains(key) ? judged_before_.at(key)
                                         : (from_report ? earlier->sha256 : graded.sha256);
      auto const chosen = chooses ? chosen_work(history, expected_.at(lab), row->file) : work;
      auto const is_judged = [&](std::string const& sha256) { return sha256.starts_with(judged); };
      if (!row->excused && std::ranges::none_of(present, is_judged) &&
          !is_judged(chosen.choice.sha256)) {
        graded.decision.outdated.push_back(*row);
        outdated.push_back(fmt::format("{} ({}, {})", row->where, person.who.id, lab));
        continue;
      }
      graded.decision.apply(*row);
      work = chosen;
    }
  }
  if (!contents.empty())
    graded.decision.digest = digest(join({contents.begin(), contents.end()}, "\n"));
}

bool AnswerFinder::has_later_deadline(Submission const& submission,
                                      course_file::Task const& task) const {
  return std::ranges::any_of(plan_.tasks, [&](auto const& other) {
    return other.due > task.due &&
           !choose_answer(submission, expected_.at(other.lab.name)).sha256.empty();
  });
}

GradedAnswer AnswerFinder::answer_of(Person const& person, course_file::Task const& task,
                                     Rows const& rows) {
  auto const& lab = task.lab.name;
  auto const known = record_.marks.find({person.key, lab});
  auto const* const earlier = known == record_.marks.end() ? nullptr : &known->second;
  std::map<Submission const*, Choice> choices;
  GradedAnswer graded{&task};
  for (auto const upload : person.uploads) {
    auto const& [source, submission] = record_.uploads[upload];
    auto const& choice = choices[&submission] = choose_answer(submission, expected_.at(lab));
    if (!choice.answer) continue;
    graded.history.push_back(fmt::format("{} (SHA-256 {}), from {}{}", choice.answer->path,
                                         choice.sha256.substr(0, 12),
                                         fs::path(source).filename().string(),
                                         submission.time.empty() ? "" : ", " + submission.time));
  }
  auto const choose = [&](Submission const& submission) { return choices.at(&submission); };
  auto uploads = person.uploads;
  if (earlier != nullptr && earlier->frozen) {
    std::erase_if(uploads, [&](auto upload) { return upload >= earlier->uploads_when_frozen; });
  }
  History const history(record_, uploads, plan_.time_zone);
  auto work = history.latest(choose);
  if (uploads != person.uploads &&
      History(record_, person.uploads, plan_.time_zone).latest(choose).choice.sha256 !=
          work.choice.sha256) {
    after_freezing.push_back(fmt::format("{}, {}", person.who.id, lab));
  }
  graded.sha256 = work.choice.sha256.empty() ? no_file : work.choice.sha256;
  if (graded.sha256 == no_file && earlier != nullptr && earlier->key.starts_with(imported_key) &&
      !earlier->sha256.empty()) {
    graded.sha256 = earlier->sha256;
    graded.is_awaited = true;
    work.choice.doubt =
        "An earlier run found an answer that is not in these downloads. Name its download too.";
  }
  decide(person, rows, earlier, history, work, graded);

  graded.choice = work.choice;
  graded.upload = work.upload;
  graded.hand_in = work.hand_in;
  if (!person.doubt.empty() && graded.decision.merged.file.empty())
    graded.choice = {.doubt = person.doubt};
  graded.names = {person.who.id, person.who.email};
  if (!work.upload) return graded;
  auto const& submission = record_.uploads[*work.upload].submission;
  // Moodle gives only the time of the last change, which may have been the adding of that other
  // lab.
  if (submission.platform == submissions::Platform::moodle &&
      has_later_deadline(submission, task)) {
    graded.hand_in.earliest = 0;
  }
  auto group = people_.owners(*work.upload);
  for (auto const& account : submission.group) {
    std::ranges::copy(people_.find(account), std::back_inserter(group));
  }
  for (auto const member : group) {
    graded.names.insert(graded.names.end(),
                        {people_.all()[member].who.id, people_.all()[member].who.email});
  }
  return graded;
}

std::vector<File> AnswerFinder::passed_over(Student const& student) const {
  std::vector<File> files;
  for (auto const upload : student.uploads) {
    for (auto const& file : record_.uploads[upload].submission.files) {
      auto const accounts_for_it = [&](GradedAnswer const& graded) {
        auto const& lab = graded.task->lab.name;
        return (graded.choice.answer && graded.choice.answer->text == file.text &&
                file.problem.empty()) ||
               (graded.upload != upload && course::is_named_for(file.name(), lab)) ||
               expected_.at(lab).is_stock(file);
      };
      if (std::ranges::none_of(student.answers, accounts_for_it) &&
          std::ranges::count(files, file.path, &File::path) == 0) {
        files.push_back({file.path});
      }
    }
  }
  return files;
}

// Marks read from results/ have ids but no keys, and their files may be in none of the downloads.
// Such a student must not vanish.
void keep_earlier_students(Record& record, People& people) {
  std::set<std::string> digests{"", no_file};
  for (auto const& upload : record.uploads) {
    for (auto const& file : upload.submission.files) {
      digests.insert(digest(file.text));
    }
  }
  for (auto const& [key, mark] : decltype(record.marks)(record.marks)) {
    if (!mark.key.starts_with(imported_key)) continue;
    auto found = people.find(mark.id);
    if (found.empty() && !digests.contains(mark.sha256)) found = {people.add(mark.id)};
    if (found.size() != 1) continue;
    record.marks.erase(key);
    record.marks[{people.all()[found[0]].key, mark.lab}] = mark;
  }
}

}  // namespace

std::string name_of(GradeStatus status) {
  constexpr std::array names{"graded", "missing", "review", "error", "excused"};
  return names.at(static_cast<std::size_t>(status));
}

std::optional<double> Student::total() const {
  double sum = 0;
  for (auto const& graded : answers) {
    if (graded.is_held() && graded.task->weight > 0) return {};
    sum += graded.task->weight * graded.score.value_or(0);
  }
  return sum;
}

double Student::max_total() const {
  double sum = 0;
  for (auto const& graded : answers) {
    if (graded.status != GradeStatus::excused) sum += graded.task->weight * graded.max_score;
  }
  return sum;
}

std::string Student::file_name() const {
  auto name = who.id.substr(0, 64);
  for (auto& letter : name) {
    bool const inner =
        &letter != name.data() && std::string_view("-.@").find(letter) != std::string::npos;
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && !inner) letter = '_';
  }
  return name == who.id && !name.empty() ? name : name + "-" + digest(who.id).substr(0, 12);
}

std::vector<Student> students_of(Record& record, Sheets const& sheets,
                                 course_file::CourseFile const& plan,
                                 std::vector<Override> const& overrides, fs::path const& folder,
                                 Notices& notices) {
  People people(record, sheets, notices);
  keep_earlier_students(record, people);
  auto rows = rows_by_person(overrides, people, plan.lab_names(), notices);
  AnswerFinder finder(record, people, plan, folder);
  std::vector<Student> students;
  students.reserve(people.all().size());
  for (auto const& person : people.all()) {
    auto const& theirs = rows[students.size()];
    auto& student = students.emplace_back(Student{person});
    for (auto const& task : plan.tasks) {
      student.answers.push_back(finder.answer_of(person, task, theirs));
    }
    student.passed_over = finder.passed_over(student);
  }
  std::ranges::sort(
      students, {}, [](Student const& student) -> auto& { return student.who.id; });

  std::vector<std::string> unused;
  for (auto const& extension : plan.extensions) {
    auto const found = people.find(extension.student);
    auto const is_named = [&](auto const& who) {
      return contains({lower_case(who.id), lower_case(who.email)}, lower_case(extension.student));
    };
    if (found.size() != 1 || !is_named(people.all()[found[0]].who))
      unused.push_back(extension.student);
  }
  notice(notices, "These extensions match no id in grades.csv", unused);
  notice(notices, "These overrides judged a file that has been replaced, and were not used",
         finder.outdated);
  notice(notices, "New work was not graded, because these marks are frozen (see --unfreeze)",
         finder.after_freezing);
  return students;
}

}  // namespace lockstep::classroom
