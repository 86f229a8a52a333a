// lab grade and lab demo: several answers at once.
#include <fmt/core.h>

#include <algorithm>

#include "course/find_answers.hpp"
#include "grader/feedback.hpp"
#include "grader/marks.hpp"
#include "lab/commands.hpp"
#include "progress/progress.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lockstep::grader {
namespace {

struct Paper {
  course::Lab lab;
  std::optional<Answer> answer{};  // None: there is nothing to try, and `result` says why.
  LabResult result{};
};

Paper blank(course::Lab const& lab, char const* kind, char const* message) {
  return {lab,
          {},
          award_nothing(lab, {.kind = kind, .message = message, .file = lab.answer().filename()})};
}

std::vector<Paper> papers_under(fs::path const& folder, std::vector<course::Lab> const& labs,
                                bool all_are_due) {
  auto const files = course::source_files_under(folder);
  std::vector<Paper> papers;
  for (auto const& lab : labs) {
    auto const found = course::answers_among(files, lab.name);
    if (found.size() > 1) {
      throw InputError(
          fmt::format("Both {} and {} could be the answer to {}. Remove one, or choose "
                      "with ./lab check {} --file FILE",
                      display_path(found[0]), display_path(found[1]), lab.name, lab.name));
    }
    if (!found.empty()) papers.push_back({lab, read_answer(found[0])});
    if (found.empty() && all_are_due)
      papers.push_back(blank(lab, "missing", "No answer was found."));
  }
  if (papers.empty()) {
    throw InputError(fmt::format("No file under {} is named after a lab, as {}.cpp is.",
                                 display_path(folder), labs.at(0).name));
  }
  return papers;
}

std::vector<Paper> papers_for(Course const& course, Arguments const& arguments) {
  auto const labs = course.labs(arguments.names);
  if (arguments.from) return papers_under(*arguments.from, labs, !arguments.names.empty());
  std::vector<Paper> papers;
  for (auto const& lab : labs) {
    if (!arguments.solutions && !fs::exists(lab.answer())) {
      papers.push_back(blank(lab, "missing", "The file is missing."));
    } else if (!arguments.solutions && arguments.names.empty() && progress::is_untouched(lab)) {
      // Building every starter would take a student many minutes, to learn nothing.
      papers.push_back(blank(lab, "not_started", "The file is still the starter."));
    } else {
      papers.push_back({lab, read_answer(chosen_file(course, lab, arguments))});
    }
  }
  return papers;
}

// Gives an exit status if the whole command ran elsewhere instead.
std::optional<int> grade_papers(Course const& course, Arguments const& arguments,
                                std::vector<Paper>& papers) {
  std::vector<Paper*> answered;
  std::vector<course::Lab> labs;
  for (auto& paper : papers) {
    if (!paper.answer) continue;
    answered.push_back(&paper);
    labs.push_back(paper.lab);
  }
  auto options = grading_options(course, arguments);
  auto const jobs = options.jobs;
  options.jobs = std::max(1, jobs / static_cast<int>(std::max<std::size_t>(labs.size(), 1)));
  Grader const grader(course, labs, options);  // First, since a compute node may be offline.
  if (auto const status = cluster::dispatch(course, arguments.where, work_of(labs, arguments))) {
    return status;
  }
  for_each_job(answered.size(), jobs, [&](std::size_t i) {
    fmt::print(stderr, "Checking {} ({} of {})\n", labs[i].name, i + 1, labs.size());
    answered[i]->result = grader.check(labs[i], answered[i]->answer.value());
  });
  for (auto* paper : answered) {
    if (arguments.no_timing || !grader.will_time(paper->lab, paper->result)) continue;
    fmt::print(stderr, "Timing {}\n", paper->lab.name);
    grader.time(paper->lab, paper->answer.value(), paper->result);
  }
  return {};
}

std::vector<LabResult> results_of(std::vector<Paper> const& papers) {
  std::vector<LabResult> results(papers.size());
  std::transform(papers.begin(), papers.end(), results.begin(), std::mem_fn(&Paper::result));
  return results;
}

void print_report(std::vector<Paper> const& papers, cluster::Where const& where) {
  for (auto const& [lab, answer, result] : papers) {
    if (!answer || result.findings.empty()) continue;
    bool const own_file = answer->name == display_path(lab.answer());
    auto const rerun =
        "./lab check " + lab.name + (own_file ? "" : " --file " + shell_word(answer->name));
    fmt::print("\n{}: {}\n{}", bold(lab.name), lab.title,
               findings_text(result.findings, answer->name, answer->text, rerun, 1, where.flags()));
  }
  LabResult total;
  fmt::print("\n");
  for (auto const& [lab, answer, result] : papers) {
    fmt::print("{}", summary_row(result));
    total.marks.insert(total.marks.end(), result.marks.begin(), result.marks.end());
    for (auto const& run : result.runs) {
      if (run.status == Status::error) total.runs.push_back(run);
      if (!run.complete) fmt::print("{}", paragraph("      " + run.preset + ": ", run.reason));
    }
    for (auto const& mark : result.marks) {
      if (mark.status != Status::not_run && mark.status != Status::error) continue;
      if (result.correct) fmt::print("{}", paragraph("      " + mark.name + ": ", mark.reason));
    }
  }
  fmt::print("{} {}\n", bold("Total:"), score_text(total));
}

}  // namespace

int grade_command(Course const& course, Arguments const& arguments) {
  auto papers = papers_for(course, arguments);
  if (auto const status = grade_papers(course, arguments, papers)) return *status;
  for (auto const& paper : papers) {
    if (paper.answer && !arguments.from && !arguments.solutions)
      progress::Progress(course).record(paper.result);
  }
  if (arguments.json) {
    fmt::print("{}", to_json_text(results_of(papers)));
  } else {
    print_report(papers, arguments.where);
  }
  return exit_status(results_of(papers));
}

int demo_command(Course const& course, Arguments const& arguments) {
  auto const folder = course.root / "examples" / "submission";
  auto const labs = course.labs();
  auto papers = papers_under(folder, labs, false);
  if (!arguments.json) {
    fmt::print("Grading {}, an example whose mistakes are deliberate.\n", display_path(folder));
    std::fflush(stdout);
  }
  auto seeded = arguments;
  seeded.seed = 17;
  seeded.no_timing = cluster::on_login_node(course);
  grade_papers(course, seeded, papers);
  auto const results = results_of(papers);
  if (arguments.json) {
    fmt::print("{}", to_json_text(results));
  } else {
    print_report(papers, arguments.where);
    auto const first = progress::Progress(course).next(labs).value_or(labs.at(0));
    fmt::print("\nThose mistakes were deliberate. Now it is your turn.\n{}", invitation(first));
  }
  return exit_status(results) == exit_fault ? exit_fault : exit_passed;
}

}  // namespace lockstep::grader
