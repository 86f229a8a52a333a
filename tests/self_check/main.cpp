// The course's self-check. `lab selftest` runs it, and has checked its arguments.
#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "grader/feedback.hpp"
#include "presets/presets.hpp"
#include "self_check/claims.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::self_check {
namespace {

struct Request {
  std::vector<std::string> names;
  std::vector<std::string> presets;
  std::string variant;
  std::uint64_t seed = 17;
  bool full = false;
  bool timed = false;
};

std::optional<Request> request_of(std::vector<std::string> words) {
  Request request;
  Usage usage("", "The course's self-check. ./lab selftest starts it.");
  usage.program("self_check")
      .values("LAB|TRACK", request.names, "Only these, with all their variants")
      .values("--preset P", request.presets, "Only these presets")
      .value("--variant NAME", request.variant, "Only this answer, and show its findings")
      .on_number(
          "--seed N", 0, std::numeric_limits<std::uint64_t>::max(),
          [&](std::uint64_t seed) { request.seed = seed; }, "Draw the inputs from this seed")
      .flag("--full", request.full, "Every lab, every preset and every wrong answer")
      .flag("--timed", request.timed, "Also the claims that need the clock");
  words.insert(words.begin(), "self_check");
  return usage.parse(words) ? std::optional(request) : std::nullopt;
}

// The quick run takes the first lab of each track, so its time does not grow with the course.
std::vector<course::Lab> labs_for(course::Course const& course, Request const& request) {
  auto labs = course.labs(request.names);
  if (request.names.empty() && !request.full) {
    auto const same_track = [](auto const& a, auto const& b) { return a.track == b.track; };
    labs.erase(std::unique(labs.begin(), labs.end(), same_track), labs.end());
  }
  return labs;
}

std::vector<std::string> presets_for(course::Course const& course, Request const& request) {
  if (!request.presets.empty()) return request.presets;
  if (!request.full) return {presets::host, presets::model, presets::race_detector};
  auto presets = presets::names();
  std::erase_if(presets, [&](std::string const& preset) {
    auto const obstacle = toolchain::cannot_run(course, preset);
    if (obstacle) fmt::print("{}", paragraph(preset + " is not run: ", *obstacle));
    return obstacle.has_value();
  });
  return presets;
}

int check_course(std::vector<std::string> const& words) {
  auto const parsed = request_of(words);
  if (!parsed) return exit_passed;
  auto const& request = *parsed;
  auto const course = course::Course::from_environment();
  auto const labs = labs_for(course, request);
  auto presets = presets_for(course, request);
  // The quick run builds no further Kokkos for one lab.
  if (request.names.empty() && !request.full && request.presets.empty())
    std::erase(presets, presets::race_detector);
  grader::Grader const grader(course, labs, {.presets = presets, .seed = request.seed});

  std::vector<Claim> untimed;
  std::vector<Claim> timed;
  for (auto const& lab : labs) {
    for (auto const& claim : claims_about(course, lab, grader)) {
      if (!request.variant.empty() && !(claim.name + " ").starts_with(request.variant + " "))
        continue;
      if (!claim.timed || request.timed) (claim.timed ? timed : untimed).push_back(claim);
    }
  }

  std::mutex printing;
  std::map<Status, int> tally;
  auto const try_all = [&](std::vector<Claim> const& claims, int jobs) {
    for_each_job(claims.size(), jobs, [&](std::size_t i) {
      auto const outcome = claims[i].test();
      std::lock_guard const lock(printing);
      ++tally[outcome.status];
      auto const lead = fmt::format("  {:18} {:36} ", claims[i].lab, claims[i].name);
      fmt::print("{}", grader::status_row(lead, outcome.status, outcome.summary));
      bool const failed = outcome.status == Status::fail || outcome.status == Status::error;
      if (failed || !request.variant.empty()) fmt::print("\n{}\n", outcome.detail);
      std::fflush(stdout);
    });
  };
  try_all(untimed, default_jobs());
  try_all(timed, 1);
  fmt::print("{} passed, {} failed, {} skipped\n", tally[Status::pass],
             tally[Status::fail] + tally[Status::error], tally[Status::not_run]);
  if (tally[Status::error] > 0) return exit_fault;
  if (tally[Status::fail] > 0) return exit_fell_short;
  return tally[Status::pass] > 0 ? exit_passed : exit_fault;
}

}  // namespace
}  // namespace lockstep::self_check

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::self_check::check_course);
}
