#include "course_file/course_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "formats/timestamp.hpp"
#include "presets/presets.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "toml/table.hpp"

namespace lockstep::course_file {
namespace {

constexpr double seconds_a_day = 24 * 60 * 60;

std::optional<std::time_t> moment_in(TomlTable const& table, std::string const& key) {
  if (!table.has(key)) return {};
  auto const moment = parse_timestamp(table.date(key));
  if (!moment) table.reject(key, "must be a date, year first, such as 2027-02-01 23:59:00");
  return moment;
}

double amount_in(TomlTable const& table, std::string const& key, double fallback, double most) {
  auto const amount = table.number(key, fallback);
  if (amount < 0 || amount > most) table.reject(key, fmt::format("must be from 0 to {}", most));
  return amount;
}

void require_lab(course::Course const& course, TomlTable const& table, std::string const& key,
                 std::string const& name) {
  if (contains(course.lab_names(), name)) return;
  table.reject(key, fmt::format("names no lab. Did you mean \"{}\"?",
                                nearest_name(name, course.lab_names())));
}

Task read_task(Task task, TomlTable const& table, fs::path const& folder) {
  table.allow_only({"weight", "due", "hints", "private_cases"});
  task.weight = amount_in(table, "weight", 1, 1000);
  if (table.has("due")) task.due = moment_in(table, "due");
  task.hints = table.flag("hints", task.hints);
  if (table.has("private_cases")) {
    auto const file = folder / table.text("private_cases");
    if (!fs::is_regular_file(file)) {
      table.reject("private_cases",
                   fmt::format("names {}, which is not there", display_path(file)));
    }
    task.private_cases = read_file(file);
    if (task.private_cases.starts_with("\xEF\xBB\xBF")) task.private_cases.erase(0, 3);
  }
  return task;
}

LatePolicy read_policy(TomlTable const& table) {
  table.allow_only({"percent_a_day", "grace_minutes", "most_days"});
  LatePolicy policy{amount_in(table, "percent_a_day", 0, 100),
                    amount_in(table, "grace_minutes", 0, 10'000)};
  if (table.has("most_days")) policy.most_days = table.whole_number("most_days");
  return policy;
}

Extension read_extension(course::Course const& course, TomlTable const& table) {
  table.allow_only({"student", "lab", "days", "until"});
  if (table.has("days") == table.has("until")) {
    table.reject("days", "is needed, or else until, but not both");
  }
  if (table.has("lab")) require_lab(course, table, "lab", table.text("lab"));
  return {table.text("student"), table.text("lab", ""), amount_in(table, "days", 0, 1000),
          moment_in(table, "until")};
}

}  // namespace

std::vector<course::Lab> CourseFile::labs() const {
  std::vector<course::Lab> labs(tasks.size());
  std::ranges::transform(tasks, labs.begin(), &Task::lab);
  return labs;
}

bool CourseFile::penalises(Task const& task) const {
  return task.due && (late.percent_a_day > 0 || late.most_days);
}

Penalty CourseFile::penalty(Task const& task, std::vector<std::string> const& names,
                            std::time_t submitted) const {
  if (!task.due) return {};
  auto due = *task.due;
  for (auto const& extension : extensions) {
    auto const is_theirs = [&](auto& one) {
      return lower_case(one) == lower_case(extension.student);
    };
    if (std::ranges::none_of(names, is_theirs)) continue;
    if (!extension.lab.empty() && extension.lab != task.lab.name) continue;
    due = std::max(
        due, extension.until.value_or(*task.due + std::lround(extension.days * seconds_a_day)));
  }
  auto const over = std::difftime(submitted, due) - 60 * late.grace_minutes;
  if (over <= 0) return {};
  auto const days = static_cast<int>(std::ceil(over / seconds_a_day));
  auto const percent =
      days > late.most_days.value_or(days) ? 100 : std::min(100.0, days * late.percent_a_day);
  return {1 - percent / 100, fmt::format("{} day{} late: handed in {}, due {}. That costs {:g}%.",
                                         days, days == 1 ? "" : "s", timestamp_text(submitted),
                                         timestamp_text(due), percent)};
}

CourseFile read_course_file(course::Course const& course, fs::path file,
                            std::vector<std::string> const& names) {
  CourseFile syllabus;
  if (!names.empty()) {
    for (auto const& lab : course.labs(names)) {
      syllabus.tasks.push_back({lab});
    }
  }
  if (file.empty() && !fs::exists(course.root / "course.toml")) return syllabus;
  if (file.empty()) file = course.root / "course.toml";

  auto const top = TomlTable::read(file);
  top.allow_only({"format", "name", "time_zone", "presets", "timing", "seed", "hints", "due",
                  "late", "labs", "extensions"});
  if (top.whole_number("format", 1) != 1) {
    top.reject("format", "must be 1. A later format needs a later Lockstep");
  }
  if (top.has("time_zone") && !use_time_zone(top.text("time_zone"))) {
    top.reject("time_zone", "must be a zone of the tzdata package, such as \"Europe/Paris\"");
  }
  syllabus.name = top.text("name", "");
  syllabus.presets = top.names("presets", presets::names());
  syllabus.timing = top.flag("timing", true);
  if (top.has("seed")) syllabus.seed = top.whole_number("seed");
  if (top.has("late")) syllabus.late = read_policy(top.table("late"));
  for (auto const& table : top.tables("extensions")) {
    syllabus.extensions.push_back(read_extension(course, table));
  }

  Task usual{.lab = {}, .due = moment_in(top, "due"), .hints = top.flag("hints", true)};
  for (auto& task : syllabus.tasks) {
    usual.lab = task.lab;
    task = usual;
  }
  if (!top.has("labs")) return syllabus;
  auto const listed = top.table("labs");
  for (auto const& name : listed.keys()) {
    require_lab(course, listed, name, name);
    usual.lab = course.lab(name);
    auto const task = read_task(usual, listed.table(name), file.parent_path());
    if (names.empty()) syllabus.tasks.push_back(task);
    for (auto& chosen : syllabus.tasks) {
      if (chosen.lab.name == name) chosen = task;
    }
  }
  return syllabus;
}

std::string to_toml(CourseFile const& syllabus) {
  std::vector<std::string> presets(syllabus.presets.size());
  std::ranges::transform(syllabus.presets, presets.begin(), json_string);
  auto text = fmt::format("name = {}\npresets = [{}]\ntiming = {}\n", json_string(syllabus.name),
                          join(presets, ", "), syllabus.timing);
  if (syllabus.seed) text += fmt::format("seed = {}\n", *syllabus.seed);
  auto const& late = syllabus.late;
  text += fmt::format("\n[late]\npercent_a_day = {}\ngrace_minutes = {}\n", late.percent_a_day,
                      late.grace_minutes);
  if (late.most_days) text += fmt::format("most_days = {}\n", *late.most_days);
  std::vector<std::string> labs{""};
  for (auto const& task : syllabus.tasks) {
    auto const& lab = labs.emplace_back(task.lab.name);
    text += fmt::format("\n[labs.{}]\nweight = {}\nhints = {}\n", lab, task.weight, task.hints);
    if (task.due) text += fmt::format("due = \"{}\"\n", timestamp_text(*task.due));
    if (!task.private_cases.empty())
      text += fmt::format("private_cases = \"private/{}.cpp\"\n", lab);
  }
  for (auto const& [student, lab, days, until] : syllabus.extensions) {
    if (!contains(labs, lab)) continue;
    text += fmt::format("\n[[extensions]]\nstudent = {}\n", json_string(student));
    if (!lab.empty()) text += fmt::format("lab = \"{}\"\n", lab);
    text += until ? fmt::format("until = \"{}\"\n", timestamp_text(*until))
                  : fmt::format("days = {}\n", days);
  }
  return text;
}

int draw_seed() { return 1 + static_cast<int>(std::random_device()() % 999'999); }

}  // namespace lockstep::course_file
