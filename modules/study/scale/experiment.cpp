#include "scale/experiment.hpp"

#include <fmt/core.h>

#include "grader/feedback.hpp"
#include "grader/milestones.hpp"
#include "presets/presets.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::scale {
namespace {

constexpr int steps_counted = 2;

// Counts are the same on every preset, and a GPU has no room for dozens of ranks.
std::string preset_for_counts(std::string const& preset) {
  return presets::named(preset).is_gpu() ? presets::host : preset;
}

}  // namespace

Experiment::Experiment(course::Course const& course, course::Lab lab, grader::Answer answer,
                       std::string const& preset)
    : lab_(std::move(lab)),
      answer_(std::move(answer)),
      preset_(preset),
      grader_(course, {lab_}, {.presets = {preset, preset_for_counts(preset)}}) {
  auto const result = grader_.with({.presets = {preset}}).check(lab_, answer_);
  if (result.has_error() || !result.has_run()) {
    throw Fault(
        fmt::format("{} cannot run on {}: {}", lab_.name, preset, result.runs.at(0).reason));
  }
  if (result.correct) return;
  fall_short(fmt::format("{} is not right yet. ./lab check {} says more.", answer_.name, lab_.name),
             grader::findings_to_show(lab_, result));
}

void Experiment::fall_short(std::string const& summary,
                            std::vector<Finding> const& findings) const {
  throw Shortfall{summary, grader::findings_text(findings, answer_.name, answer_.text, "", 1)};
}

Counts Experiment::figures(ScaleRun const& run, std::string const& preset, bool timed) const {
  FileLock const alone(grader_.options().drivers / "timing.lock",
                       "Waiting for another timing to finish.");
  auto const attempt =
      grader_.with({.presets = {preset}, .scale = run}).attempt(lab_, answer_, preset, timed);
  auto const where = fmt::format("on {} rank{}", run.ranks, run.ranks == 1 ? "" : "s");
  auto reason = attempt.not_run + attempt.error;
  for (auto const& verdict : attempt.verdicts.cases) {
    if (verdict.status == Status::pass) return verdict.counts;
    if (verdict.status == Status::fail) {
      fall_short(fmt::format("{} passes its check, but failed {} at a size of {:.0f}.",
                             answer_.name, where, run.size),
                 verdict.findings);
    }
    reason = verdict.reason;
  }
  throw Fault(fmt::format("{} could not be run {}: {}", lab_.name, where, reason));
}

Point Experiment::time(ScaleRun const& run) const {
  auto const found = figures(run, preset_, true);
  return {run.ranks, found.at("size"), found.at("seconds"), found.at("disturbed") > 0};
}

Traffic Experiment::count(int ranks, double size) const {
  auto const found = figures({ranks, 1, size, steps_counted}, preset_for_counts(preset_), false);
  return {ranks, found.at("size"), found.at("messages"), found.at("bytes"),
          found.at("collectives")};
}

Link Experiment::fit_link(int ranks) const {
  auto const found = figures({.ranks = ranks}, preset_, true);
  Link link{found.at("latency"), found.at("bandwidth"), answer_.name};
  if (link.latency > 0 && link.bandwidth > 0) return link;
  throw Shortfall{answer_.name + " could not fit the link, perhaps because the machine is busy.",
                  ""};
}

}  // namespace lockstep::scale
