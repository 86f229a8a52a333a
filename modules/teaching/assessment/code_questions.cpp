#include "assessment/code_questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

double value(Counts const& counts, std::string const& name) {
  return counts.contains(name) ? counts.at(name) : 0;
}

std::string figure(double number) { return fmt::format("{:.10g}", std::round(number * 100) / 100); }

CaseVerdict const* case_named(Verdicts const& verdicts, std::string const& name) {
  auto const found = std::ranges::find(verdicts.cases, name, &CaseVerdict::name);
  return found == verdicts.cases.end() ? nullptr : &*found;
}

// Null unless the result was wrong, or a rule was broken.
Finding const* error_of(CaseVerdict const& verdict) {
  auto const found = std::ranges::find_if(verdict.findings, [](auto const& finding) {
    return finding.kind != "inefficient" && finding.kind != "slow";
  });
  return found == verdict.findings.end() ? nullptr : &*found;
}

std::string finding_text(CaseVerdict const& verdict, Finding const& finding) {
  auto kind = finding.kind;
  std::ranges::replace(kind, '_', ' ');
  return fmt::format("In the case `{}` the model GPU reports \"{}\"{}: {}", verdict.name, kind,
                     finding.line > 0 ? fmt::format(" at line {}", finding.line) : "",
                     finding.message);
}

// A finding that names a line makes the better mark scheme.
template <class Predicate>
CaseVerdict const* clearest_failure(Verdicts const& verdicts, Predicate const& is_wanted) {
  CaseVerdict const* best = nullptr;
  for (auto const& verdict : verdicts.cases) {
    if (error_of(verdict) == nullptr || !is_wanted(verdict)) continue;
    if (error_of(verdict)->line > 0) return &verdict;
    if (best == nullptr) best = &verdict;
  }
  return best;
}

// The counts of a call that was cut short say little.
std::vector<KernelCounts> kernels_of(CaseVerdict const* verdict) {
  return verdict == nullptr || verdict->counts.empty() ? std::vector<KernelCounts>{}
                                                       : verdict->kernels;
}

// The loads, or the stores, of one View on one line.
struct Access {
  std::string kernel;
  int line;
  std::string kind;
  std::string view;

  bool operator<(Access const& other) const {
    return std::tie(kernel, line, kind, view) <
           std::tie(other.kernel, other.line, other.kind, other.view);
  }

  bool in_scratch() const { return kind.starts_with("scratch"); }
  char const* unit() const { return in_scratch() ? "passes" : "sectors"; }
  std::string text() const {
    auto const place =
        in_scratch() ? std::string("scratch memory") : fmt::format("the View labelled `{}`", view);
    return fmt::format("Line {} {} {}", line, kind.ends_with("load") ? "loads from" : "stores to",
                       place);
  }
};

std::map<Access, Counts> accesses_of(CaseVerdict const* verdict) {
  std::map<Access, Counts> accesses;
  for (auto const& kernel : kernels_of(verdict)) {
    for (auto const& site : kernel.sites) {
      if (site.line == 0 || site.view.empty() || value(site.counts, "requests") == 0 ||
          !(site.kind.ends_with("load") || site.kind.ends_with("store"))) {
        continue;
      }
      auto& sums = accesses[{kernel.label, site.line, site.kind, site.view}];
      for (auto const& [name, count] : site.counts) {
        sums[name] += count;
      }
      sums["threads"] = value(kernel.counts, "threads");
      sums["access_bytes"] = value(site.counts, "access_bytes");
    }
  }
  return accesses;
}

double mean(Counts const& counts, char const* name) {
  return value(counts, name) / value(counts, "requests");
}

std::vector<std::string> changed_counts(CaseVerdict const* before, CaseVerdict const* after) {
  std::vector<std::string> changes;
  if (kernels_of(before).empty() || kernels_of(after).empty()) return changes;
  for (auto const& [name, meaning] :
       std::map<std::string, std::string>{{"launches", "kernel launches"},
                                          {"threads", "threads"},
                                          {"teams", "teams"},
                                          {"scratch_bytes", "scratch bytes per team"},
                                          {"barriers", "barriers"},
                                          {"atomics", "atomic updates"},
                                          {"kernel_bytes", "bytes loaded and stored"},
                                          {"bytes_copied", "bytes copied"},
                                          {"sectors_per_load", "sectors per load"},
                                          {"sectors_per_store", "sectors per store"},
                                          {"bank_conflict_degree", "degree of bank conflicts"}}) {
    auto const from = figure(value(before->counts, name));
    auto const to = figure(value(after->counts, name));
    if (from != to) changes.push_back(fmt::format("{} from {} to {}", meaning, from, to));
  }
  return changes;
}

}  // namespace

std::vector<Question> cost_questions(Measurements const& run) {
  std::vector<Question> questions;
  for (auto const& [access, counts] : accesses_of(case_named(run.verdicts, run.main_case))) {
    auto const cost = mean(counts, "cost");
    auto const least = mean(counts, "least_cost");
    auto const* const reason = cost > 1.25 * least
                                   ? "is more, because of the distance between the lanes' addresses"
                               : cost < least ? "is less, because lanes share an address"
                                              : "is at or near that least cost";
    questions.push_back(
        {fmt::format("{}. In the lab's case `{}`, an average of {} lanes of a warp do so together. "
                     "About how many {} does that cost the warp, and why?",
                     access.text(), run.main_case, figure(mean(counts, "lanes")),
                     access.in_scratch() ? "passes through the 32 banks" : "sectors of 32 bytes"),
         {{1, fmt::format("The mean cost in {} is {}. Accept a figure within a quarter of that.",
                          access.unit(), figure(cost))},
          {1, fmt::format("Says how the address changes from one lane to the next. Each lane takes "
                          "{} bytes, so consecutive addresses would cost {}. This access {}.",
                          figure(value(counts, "access_bytes")), figure(least), reason)}}});
  }
  return questions;
}

std::vector<Question> size_questions(Measurements const& run) {
  std::map<Access, std::map<double, Counts>> by_threads;
  for (auto const& verdict : run.verdicts.cases) {
    if (error_of(verdict) != nullptr) continue;
    for (auto const& [access, counts] : accesses_of(&verdict)) {
      by_threads[access].emplace(value(counts, "threads"), counts);
    }
  }
  std::vector<Question> questions;
  for (auto const& [access, sizes] : by_threads) {
    Counts const* small = nullptr;
    Counts const* large = nullptr;
    double factor = HUGE_VAL;
    for (auto const& [few, first] : sizes) {
      for (auto const& [many, second] : sizes) {
        // Only where each thread does the same work can the student know the answer.
        bool const same_work = value(first, "lanes") * many == value(second, "lanes") * few;
        if (few < 32 || many < 2 * few || many / few >= factor || !same_work ||
            figure(mean(first, "cost")) != figure(mean(second, "cost")))
          continue;
        std::tie(small, large, factor) = std::tuple(&first, &second, many / few);
      }
    }
    if (small == nullptr) continue;
    questions.push_back(
        {fmt::format(
             "{}. With one input its kernel runs {} threads, whose warps make {} requests there. A "
             "larger input needs {} threads, and each does the same work as before. How many "
             "requests are there then, and what happens to the cost of each?",
             access.text(), figure(value(*small, "threads")), figure(value(*small, "requests")),
             figure(value(*large, "threads"))),
         {{1, fmt::format("There are {} requests.", figure(value(*large, "requests")))},
          {1,
           fmt::format(
               "The cost of each, in {}, stays at {}. It depends on the addresses within one warp.",
               access.unit(), figure(mean(*large, "cost")))}}});
  }
  return questions;
}

std::vector<Question> traffic_questions(Measurements const& run) {
  auto const* const verdict = case_named(run.verdicts, run.main_case);
  if (verdict == nullptr || verdict->counts.empty()) return {};
  auto const count = [&](char const* name) { return figure(value(verdict->counts, name)); };
  std::vector<Question> questions{
      {fmt::format("In the lab's case `{}`, how many kernels does your code launch on the device, "
                   "and how many Views does it allocate? Point to the lines.",
                   run.main_case),
       {{1, fmt::format("Launches: {}.", count("launches"))},
        {1, fmt::format("Allocations: {}.", count("allocations"))}}}};
  if (value(verdict->counts, "messages_sent") > 0) {
    questions.push_back({fmt::format("The lab's case `{}` is run on {}. In the run with the most "
                                     "ranks, how many messages does rank 0 send, and how many does "
                                     "it receive? Count each block of a collective as a message.",
                                     run.main_case, run.verdicts.settings),
                         {{1, fmt::format("It sends {}, with {} bytes in all.",
                                          count("messages_sent"), count("bytes_sent"))},
                          {1, fmt::format("It receives {}, with {} bytes in all.",
                                          count("messages_received"), count("bytes_received"))}}});
  }
  if (value(verdict->counts, "copies") > 0) {
    questions.push_back(
        {fmt::format("In the lab's case `{}`, how many copies between Views does your code make, "
                     "and which of them cross between the host and the device?",
                     run.main_case),
         {{1, fmt::format("Copies: {}.", count("copies"))},
          {1, fmt::format(
                  "Points to the copies that take {} bytes to the device and {} bytes to the host.",
                  count("bytes_to_device"), count("bytes_to_host"))}}});
  }
  for (auto const& kernel : verdict->kernels) {
    auto const threads = value(kernel.counts, "threads");
    auto const bytes = value(kernel.counts, "kernel_bytes");
    if (kernel.label.empty() || threads == 0 || bytes == 0) continue;
    questions.push_back(
        {fmt::format(
             "In the lab's case `{}`, your kernel `{}` runs {} threads. About how many bytes of "
             "device memory does each thread load and store, on average? Show your working.",
             run.main_case, kernel.label, figure(threads)),
         {{1,
           "Counts each load and store of one thread, with the size of its element. An atomic "
           "update counts once, and a repeated load may come from a register."},
          {1,
           fmt::format(
               "{} bytes per thread, which is {} in all. Accept a figure within a quarter of that.",
               figure(bytes / threads), figure(bytes))}}});
  }
  return questions;
}

std::vector<Question> failure_questions(Measurements const& run) {
  auto const* const failed = clearest_failure(run.verdicts, [](auto const&) { return true; });
  if (failed == nullptr) return {};
  return {
      {"This file does not pass all of the lab's cases. What goes wrong, and how would you fix it?",
       {{1, finding_text(*failed, *error_of(*failed))}, {1, "Gives a change that would fix it."}}}};
}

std::optional<Question> edit_question(Measurements const& run, Edit const& edit,
                                      Verdicts const& edited) {
  auto const passed_before = [&](CaseVerdict const& verdict) {
    auto const* const before = case_named(run.verdicts, verdict.name);
    return before != nullptr && before->status == Status::pass;
  };
  auto const ask = fmt::format(
      "Suppose that {}. Is the code then right on a GPU? Say what {}, and why.", edit.description,
      edit.kind == Edit::constant ? "changes in its use of the GPU" : "happens");
  if (auto const* const failed = clearest_failure(edited, passed_before)) {
    return Question{
        ask,
        {{1, "No, it fails."},
         {1, "Gives a cause that agrees with this. " + finding_text(*failed, *error_of(*failed))}}};
  }
  auto const has_result = [](auto const& verdict) { return verdict.status == Status::pass; };
  if (edited.cases.empty() || !std::ranges::all_of(edited.cases, has_result)) return {};
  auto const changes =
      changed_counts(case_named(run.verdicts, run.main_case), case_named(edited, run.main_case));
  auto const still_right =
      fmt::format("Yes. It passes all {} cases on the model GPU.", edited.cases.size());
  if (!changes.empty()) {
    return Question{
        ask,
        {{1, still_right},
         {1, fmt::format("Explains one of these changes, measured in the case `{}`: {}.",
                         run.main_case, join(changes, "; "))}}};
  }
  // Any other edit with no effect at all may be in code that never runs.
  if (edit.kind != Edit::synchronisation) return {};
  return Question{ask,
                  {{1, still_right + " Also accept \"no\" with an input for which it would fail."},
                   {1, "Explains why these cases do not depend on that call."}}};
}

}  // namespace lockstep::assessment
