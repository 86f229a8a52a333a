#include "classroom/marking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "classroom/counted_marks.hpp"
#include "grader/feedback.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lockstep::classroom {
namespace {

// By content, so that a fresh checkout or a new build folder regrades nobody.
std::string digest_of_code(fs::path const& folder, fs::path const& except = {}) {
  std::set<std::string> digests;
  for (auto const& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path() != except &&
        contains({".cpp", ".hpp", ".toml"}, entry.path().extension().string())) {
      digests.insert(digest(read_file(entry)));
    }
  }
  return digest(join({digests.begin(), digests.end()}, ""));
}

std::optional<LabResult> kept_result(fs::path const& file) {
  try {
    auto const results = results_from_json(read_file(file));
    return results.empty() ? std::nullopt : std::optional(results[0]);
  } catch (InputError const&) {
    return {};  // Not there, or cut short by a power failure.
  }
}

void keep_result(fs::path const& file, LabResult const& result) {
  throw_if_interrupted();
  if (!result.has_error()) write_file(file, to_json_text({result}));
}

}  // namespace

Marking::Marking(course::Course course, course_file::CourseFile const& plan, fs::path folder,
                 IsolationOptions isolation, bool regrade)
    : course_(std::move(course)),
      plan_(plan),
      folder_(std::move(folder)),
      isolation_(std::move(isolation)) {
  auto const record = folder_ / "assignment.json";
  if (isolation_.scratch_note.empty()) isolation_.scratch_note = folder_ / ".scratch";
  terms_ = fs::exists(record) ? read_terms(record) : Terms{course_file::draw_seed()};
  if (regrade || terms_.kokkos.empty()) {
    terms_ = {plan.seed.value_or(terms_.seed), plan.presets};
    sandboxed();
    fs::remove_all(folder_ / "cache");
    write_terms(record, terms_);
  }
  require_same_terms(terms_, plan, folder_);
  fs::create_directories(folder_ / "cache");
  fs::permissions(folder_ / "cache", fs::perms::others_all, fs::perm_options::remove);
  auto const modules = digest_of_code(course_.root / "modules");
  for (auto const& task : plan.tasks) {
    checks_[task.lab.name] =
        digest(modules + digest_of_code(task.lab.folder, task.lab.answer()) + task.private_cases);
    settle_timing(task.lab);
  }
  write_terms(record, terms_);
}

// Made only when there is something to grade, so that a rerun builds nothing.
SandboxedGrader const& Marking::sandboxed() {
  if (sandboxed_) return *sandboxed_;
  sandboxed_.emplace(course_, plan_, terms_.presets, terms_.seed, isolation_);
  bool const choose_presets = terms_.presets.empty();
  for (auto const& [preset, version] : sandboxed_->kokkos()) {
    if (choose_presets) terms_.presets.push_back(preset);
    auto const& recorded = terms_.kokkos.try_emplace(preset, version).first->second;
    if (recorded == version) continue;
    throw InputError(fmt::format(
        "The class in {} was graded with Kokkos {} on {}, and this is {}. Go back to that version, "
        "or give --regrade to grade them all again.",
        display_path(folder_), recorded, preset, version));
  }
  fmt::print(stderr, "Presets: {}. Seed: {}. Isolation: {}.\n", join(terms_.presets, ", "),
             terms_.seed, sandboxed_->isolation());
  return *sandboxed_;
}

Marking::Job Marking::job_for(course::Lab const& lab, std::string const& text) const {
  auto const identity = fmt::format("{} {} {}\n{}", checks_.at(lab.name), terms_.seed,
                                    join(terms_.presets, " "), text);
  Job job{&lab, text, folder_ / "cache" / (lab.name + "-" + digest(identity))};
  job.checked = kept_result(job.key + ".json");
  if (terms_.times(lab.name)) job.timed = kept_result(job.key + ".timed.json");
  return job;
}

void Marking::check(Job& job) {
  job.checked = sandboxed_->check(*job.lab, job.text, terms_.times(job.lab->name));
  keep_result(job.key + ".json", *job.checked);
}

void Marking::time(Job& job) {
  job.timed = sandboxed().time(*job.lab, job.text, job.checked.value());
  keep_result(job.key + ".timed.json", *job.timed);
}

bool Marking::needs_timing(Job const& job) const {
  auto const& result = job.timed ? job.timed : job.checked;
  return result && result->correct && !job.checked->has_error() &&
         std::ranges::any_of(result->marks, [&](Mark const& mark) {
           return mark.timed && counts(mark, *job.lab, terms_) && mark.status != Status::pass &&
                  mark.status != Status::fail;
         });
}

// What would fail the solution must not become the students' fault.
std::optional<Marking::Job> Marking::try_solution(course::Lab const& lab) {
  if (!fs::exists(course_.solution(lab))) return {};
  auto job = job_for(lab, read_file(course_.solution(lab)));
  if (job.checked && job.checked->correct && job.checked->findings.empty()) return job;
  sandboxed();
  check(job);
  auto const& result = *job.checked;
  if (result.correct && result.findings.empty() && !result.has_error()) return job;
  throw Fault(fmt::format(
      "The course's own solution to {} falls short here, so nobody was graded on it. Fix the lab "
      "or its private cases, or run ./lab doctor.\n{}{}",
      lab.name, grader::findings_text(result.findings, result.file, job.text, ""),
      grader::runs_text(result)));
}

void Marking::settle_timing(course::Lab const& lab) {
  if (!terms_.timed.try_emplace(lab.name, plan_.timing).second || !plan_.timing) return;
  auto solution = try_solution(lab);
  if (!solution || !needs_timing(*solution)) return;
  time(*solution);
  for (auto const& mark : solution->timed->marks) {
    if (!mark.timed || !counts(mark, lab, terms_) || mark.status == Status::pass) continue;
    terms_.timed[lab.name] = false;
    fmt::print(
        stderr,
        "The timed marks of {} are left out for everyone, because not even the solution earns "
        "them here: {}. To count them, run again with --regrade on an idle machine.\n",
        lab.name, mark.reason);
  }
}

void Marking::try_solutions(int jobs) {
  sandboxed();
  for_each_job(plan_.tasks.size(), jobs, [&](auto i) { try_solution(plan_.tasks[i].lab); });
}

void Marking::check_all(std::vector<Job*> const& unknown, int jobs) {
  if (!unknown.empty()) try_solutions(jobs);
  std::atomic<std::size_t> done = 0;
  for_each_job(unknown.size(), jobs, [&](std::size_t i) {
    check(*unknown[i]);
    if (auto const count = ++done; count % 10 == 0 || count == unknown.size()) {
      fmt::print(stderr, "Checked {} of {} answers\n", count, unknown.size());
    }
  });
  // A classmate's program may have had the machine's memory or disk at that time.
  for (auto* job : unknown) {
    if (job->checked->has_error()) check(*job);
  }
}

void Marking::check_share(std::vector<Student> const& students, int share, int shares, int jobs) {
  std::map<std::string, Job> distinct;
  for (auto const& student : students) {
    for (auto const& graded : student.answers) {
      if (!graded.choice.answer) continue;
      auto const job = job_for(graded.task->lab, graded.choice.answer->text);
      distinct.emplace(job.key, job);
    }
  }
  // Known answers are counted too, so that the shares are the same however far the others have
  // come.
  std::vector<Job*> unknown;
  int place = 0;
  for (auto& [key, job] : distinct) {
    if (place++ % shares == share && !job.checked) unknown.push_back(&job);
  }
  check_all(unknown, jobs);
}

std::size_t Marking::mark(std::vector<Student>& students, int jobs) {
  std::map<std::string, Job> distinct;
  std::vector<std::pair<GradedAnswer*, Job const*>> answers;
  std::vector<Job*> unknown;
  for (auto& student : students) {
    for (auto& graded : student.answers) {
      if (!graded.choice.answer) continue;
      auto const job = job_for(graded.task->lab, graded.choice.answer->text);
      auto const [place, added] = distinct.emplace(job.key, job);
      answers.emplace_back(&graded, &place->second);
      if (added && !job.checked) unknown.push_back(&place->second);
    }
  }
  check_all(unknown, jobs);

  auto const to_time =
      std::ranges::count_if(distinct, [&](auto& job) { return needs_timing(job.second); });
  int timed = 0;
  for (auto& [key, job] : distinct) {
    if (!needs_timing(job)) continue;
    if (timed++ % 10 == 0) fmt::print(stderr, "Timing answer {} of {}\n", timed, to_time);
    time(job);
    if (needs_timing(job)) time(job);
  }
  for (auto const& [graded, job] : answers) {
    graded->result = job->timed ? job->timed : job->checked;
  }
  write_terms(folder_ / "assignment.json", terms_);
  return unknown.size();
}

}  // namespace lockstep::classroom
