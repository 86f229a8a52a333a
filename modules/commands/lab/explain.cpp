// lab explain: what one case costs on the model GPU, for each kernel and each line.
#include <fmt/core.h>

#include "grader/feedback.hpp"
#include "lab/commands.hpp"
#include "lab/counts_text.hpp"
#include "presets/presets.hpp"
#include "results/verdicts_json.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::commands {
namespace {

constexpr char const* legend =
    "A GPU runs 32 threads at a time, in step. They are a warp, and each is a lane, numbered from "
    "0 to 31. A request is one access by a warp. Lanes, Cost and Least are means for a request. "
    "Least is the figure to aim for: the cost had the lanes' addresses been consecutive. Lanes "
    "that share an address cost less still. docs/model-gpu.md explains every count.";

Options options_for(course::Lab const& lab, Arguments const& arguments) {
  if (!contains(lab.presets, presets::model)) {
    throw InputError(
        fmt::format("{0} does not run on the model GPU, so there are no counts to "
                    "explain. ./lab check {0} shows what it measures.",
                    lab.name));
  }
  Options options{.presets = {presets::model},
                  .only_case = arguments.only_case.empty() ? lab.explain : arguments.only_case,
                  .keep_kernels = true};
  options.seed = arguments.seed.value_or(options.seed);  // The same input, so that edits compare.
  if (options.only_case.empty()) {
    throw InputError(fmt::format("{} names no case to explain. Choose one with --case.",
                                 display_path(lab.folder / "lab.toml")));
  }
  return options;
}

// Throws a Fault if the model could not try the answer. One that does not compile has failed.
CaseVerdict verdict_of(grader::Attempt const& attempt, Options const& options) {
  if (!attempt.error.empty()) throw Fault(attempt.error);
  auto reason = attempt.not_run;
  if (!attempt.build_findings.empty())
    return {.group = {}, .name = {}, .status = Status::fail, .findings = attempt.build_findings};
  for (auto const& verdict : attempt.verdicts.cases) {
    if (verdict.status == Status::pass || verdict.status == Status::fail) return verdict;
    reason = verdict.reason;
  }
  if (reason.empty())
    reason = fmt::format("the case {} is not for the model GPU", options.only_case);
  throw Fault("There are no counts to show: " + reason);
}

Json json_of(KernelCounts const& kernel) {
  Json json{{"label", kernel.label}};
  json.update(Json(kernel.counts));
  auto& lines = json["lines"] = Json::array();
  for (auto const& site : by_line(kernel.sites)) {
    Json line{{"line", site.line}, {"kind", site.kind}, {"view", site.view}};
    line.update(Json(site.counts));
    line["warp"] = site.lanes;
    lines.push_back(line);
  }
  return json;
}

std::string json_text(course::Lab const& lab, Options const& options, CaseVerdict const& verdict) {
  auto kernels = Json::array();
  for (auto const& kernel : verdict.kernels) {
    kernels.push_back(json_of(kernel));
  }
  return text_of({{"format", 1},
                  {"lab", lab.name},
                  {"case", options.only_case},
                  {"seed", options.seed},
                  {"status", verdict.status},
                  {"kernels", kernels},
                  {"counts", verdict.counts},
                  {"findings", verdict.findings}});
}

// The findings come last, where the eye lands, because they matter more than any count.
std::string terminal_text(Answer const& answer, CaseVerdict const& verdict) {
  std::string text;
  for (auto const& kernel : verdict.kernels) {
    text += kernel_text(kernel, split_lines(answer.text));
  }
  text += call_text(verdict.counts);
  if (!verdict.kernels.empty()) text += paragraph("", legend) + "\n";
  if (verdict.counts.empty())
    text += "There are no counts, because the case did not get to its end.\n\n";
  return text + grader::findings_text(verdict.findings, answer.name, answer.text, "");
}

}  // namespace

int explain_command(Course const& course, Arguments const& arguments) {
  auto const lab = chosen_lab(course, arguments);
  auto const answer = grader::read_answer(chosen_file(course, lab, arguments));
  auto const options = options_for(lab, arguments);
  auto verdict =
      verdict_of(Grader(course, {lab}, options).attempt(lab, answer, presets::model), options);
  for (auto& finding : verdict.findings) {
    finding.preset = presets::model;
    finding.case_name = verdict.name;
    finding.seed = options.seed;
    finding.file = fs::path(answer.name).filename();
  }
  if (arguments.json) {
    fmt::print("{}", json_text(lab, options, verdict));
  } else {
    fmt::print("{}: the case {} on the model GPU ({})\n\n{}", bold(lab.name), options.only_case,
               printable(answer.name), terminal_text(answer, verdict));
  }
  return verdict.status == Status::pass ? exit_passed : exit_fell_short;
}

}  // namespace lockstep::commands
