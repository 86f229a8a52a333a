#include "judge/efficiency.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/judge_state.hpp"
#include "judge/setting.hpp"
#include "judge/speed.hpp"
#include "judge/verdict.hpp"
#include "session/hosts.hpp"
#include "support/error.hpp"

namespace lockstep::judge {
namespace {

// Two workers that split the work evenly have half each, and that is not what a lab is after.
constexpr double most_share_of_one_worker = 0.45;

void require_parallel_work(Counts const& counts, double bytes) {
  auto const count = [&](char const* name) { return counts.contains(name) ? counts.at(name) : 0; };
  if (count("launches") == 0) {
    fail("not_parallel",
         "No kernel was launched, so all the work was done on one core of the host.",
         "the work is in a plain loop, not in a parallel_for, parallel_reduce or parallel_scan");
  }
  if (!counts.contains("kernel_bytes")) return;  // A real GPU shows only its launches.
  if (count("host_bytes") > bytes / 2) {
    fail("not_parallel", "Host code, outside any kernel, went through most of the data.",
         "a plain loop still does the work, or repeats what the kernel does");
  }
  if (count("kernel_bytes") < bytes / 2) {
    fail("not_parallel",
         fmt::format("The kernels touched only {:.0f} bytes of the {:.0f} that the task needs.",
                     count("kernel_bytes"), bytes),
         "the kernel's body does not use the data yet, or its range is far too short");
  }
  auto const share = count("busiest_bytes") / count("kernel_bytes");
  if (share > most_share_of_one_worker) {
    fail("not_parallel",
         fmt::format("One {} did {:.0f}% of the kernels' work.",
                     on_model() ? "iteration" : "thread", 100 * share),
         "a kernel has very few iterations, and the real loop is inside its body");
  }
}

void conclude(double value, bool reached, std::string const& evidence, std::string const& advice) {
  auto const& target = judge_state().target();
  current_case().verdict.value = value;
  if (reached) return;
  fail(target.timed ? "slow" : "inefficient",
       fmt::format("Measured {:.3g}: {}. The marks need {} {:g}.{}", value, target.measures,
                   target.at_least ? "at least" : "at most",
                   target.at_least ? *target.at_least : *target.at_most, evidence),
       advice.empty() ? target.advice : advice);
}

session::CallResult call_peer(std::string const& entry, std::vector<wire::Message> const& input) {
  auto result = judge_state().peer().call(entry, input, wire::Mode::timed);
  if (result.replies.empty()) {
    throw Fault(fmt::format("The baseline {} failed. {}\n{}", entry, result.findings.at(0).message,
                            result.output));
  }
  return result;
}

// The time that a ceiling would take over `work`, from a run over `probe_work`.
session::Timing time_ceiling(char const* entry, char const* unit, double work, double probe_work) {
  auto result = call_peer(entry, Request(entry, "").set(unit, probe_work / ranks()).messages());
  result.timing.seconds *= work / (result.replies[0].scalar<double>("work") * ranks());
  return result.timing;
}

void add_to(session::Timing& total, session::Timing const& part) {
  total.seconds += part.seconds;
  total.disturbed = total.disturbed || part.disturbed;
}

void time_against(std::function<session::Timing(Request const&)> const& time_peer,
                  Trial const& trial) {
  auto const at_least = judge_state().target().at_least.value();
  if (session::cores_a_rank(ranks()) == 0) not_run("timing needs a core for each rank");
  Round round;
  current_case().mode = wire::Mode::timed;
  current_case().on_call = [&](Request const& request, session::CallResult const& result) {
    add_to(round.answer, result.timing);
    add_to(round.peer, time_peer(request));
  };
  auto const run_round = [&] {
    round = {};
    trial();
    return round;
  };
  auto const [verdict, rounds, best] = run_rounds(run_round, at_least);
  if (verdict.ratio == 0) not_run("other programs were using the cores; try again when it is idle");
  if (verdict.status == Status::not_run) {
    not_run(
        fmt::format("the times varied too much to tell {:.2f} from {:g}", verdict.ratio, at_least));
  }
  conclude(verdict.ratio, verdict.status == Status::pass,
           fmt::format(" Your best of {} runs took {:.3g} ms.", rounds, 1e3 * best), {});
}

}  // namespace

void expect_parallel(std::size_t bytes, Trial const& trial) {
  current_case().mode = wire::Mode::watched;
  current_case().on_call = [&](Request const& /*request*/, session::CallResult const& result) {
    Counts counts;
    for (auto const& journal : result.journals) {
      for (auto const& [name, value] : journal.counts) {
        counts[name] += value;
      }
    }
    require_parallel_work(counts, static_cast<double>(bytes));
  };
  trial();
  current_case().mode = wire::Mode::plain;
  current_case().on_call = nullptr;
}

void measured(double value, std::string const& advice) {
  auto const& target = judge_state().target();
  conclude(value, target.at_least ? value >= *target.at_least : value <= *target.at_most, "",
           advice);
}

void measure_bandwidth(std::size_t bytes_moved, Trial const& trial) {
  // The triad works on as much memory as the case, so that the caches help both alike.
  auto const bytes = static_cast<double>(bytes_moved);
  auto const probe_bytes =
      std::min(bytes, 2.0 * static_cast<double>(session::timed_bytes(preset())));
  time_against(
      [&](Request const&) {
        return time_ceiling("machine_bandwidth", "bytes", bytes, probe_bytes);
      },
      trial);
}

void measure_flops(double operations, Trial const& trial) {
  auto const probe_operations = on_gpu() ? 2e11 : 5e8 * threads();
  time_against(
      [&](Request const&) {
        return time_ceiling("machine_flops", "flops", operations, probe_operations);
      },
      trial);
}

void measure_speedup(std::string const& baseline_entry, Trial const& trial) {
  time_against(
      [&](Request const& request) { return call_peer(baseline_entry, request.messages()).timing; },
      trial);
}

}  // namespace lockstep::judge
