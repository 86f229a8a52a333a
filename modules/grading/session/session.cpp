#include "session/session.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "session/crash_report.hpp"
#include "session/race_report.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process_tree.hpp"
#include "support/text.hpp"

namespace lockstep::session {
namespace {

constexpr double seconds_to_start = 20;
constexpr std::size_t largest_journal = std::size_t{64} << 20;

// The judge's clock also sees two trips through a pipe, and through mpirun.
constexpr double seconds_in_pipes = 1e-3;
constexpr double most_queueing_share = 0.15;

double cpu_seconds(pid_t root) {
  double total = 0;
  for (auto const& process : process_tree(root)) {
    total += process.cpu_seconds;
  }
  return total;
}

void ask_every_thread_where_it_is(pid_t root) {
  for (auto const& process : process_tree(root)) {
    for (auto const thread : threads_of(process.id)) {
      tgkill(process.id, thread, wire::where_signal);
    }
  }
}

}  // namespace

double credible_seconds(double claimed, double observed) {
  // A claim that is longer than what was observed, or is not a number, is simply false.
  if (!(claimed > 0 && claimed <= observed)) return observed;
  return std::max(claimed, observed - seconds_in_pipes);
}

Session::Session(Launch launch, std::vector<std::string> source_names, bool keep_sites)
    : launch_(std::move(launch)),
      source_name_(source_names.at(0)),
      keep_sites_(keep_sites),
      lines_(launch_, std::move(source_names)) {}

// Destroying the process ends it. Every result is in by now, so nothing waits for a tidy exit.
Session::~Session() = default;

std::string Session::file(char const* role, int rank) const {
  return wire::file_of(launch_.folder, role, rank);
}

void Session::start() {
  auto const limits = limits_of(launch_);
  auto process = std::make_unique<Process>(command_of(launch_), limits);
  process->set_time_limit(seconds_to_start);
  auto const greeting = fmt::format("{}{}\n", wire::hello, launch_.ranks);
  auto& outcome = process->outcome();
  process->wait_until([](Outcome const& so_far) {
    return so_far.out.find('\n', so_far.out.find(wire::hello)) != std::string::npos;
  });
  if (outcome.ending != Ending::running) {
    throw StartFailure(fmt::format(
        "{}\n{}",
        explain({outcome, {seconds_to_start, limits.memory_bytes, limits.output_bytes}, {}})
            .message,
        printable(outcome.err.substr(0, 1500))));
  }
  if (outcome.out.find(greeting) == std::string::npos) {
    throw StartFailure(fmt::format(
        "{} did not start one job of {} ranks. It may belong to another MPI than the build's.",
        launch_.mpi_launcher.string(), launch_.ranks));
  }
  outcome = {};
  process->set_time_limit(limits.seconds);
  process_ = std::move(process);
}

bool Session::wait_for(std::string const& word) {
  auto& said = process_->outcome().out;
  if (!process_->wait_until([&](auto&) { return said.find(word) != std::string::npos; })) {
    return false;
  }
  said.erase(0, said.find(word) + word.size());
  return true;
}

bool Session::time_call(Timing& timing) {
  if (!wait_for(wire::ready)) return false;
  auto const processes = process_tree(process_->id());
  usleep(10'000);  // Lets the other driver's idle threads stop spinning.
  auto const queued_before = queueing(processes).total_seconds;
  process_->outcome().out.clear();  // The clock cannot be stopped before it has started.
  auto const start = std::chrono::steady_clock::now();
  process_->send("go\n");
  if (!wait_for(wire::stopped)) return false;
  timing.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  auto const queued = queueing(processes).total_seconds - queued_before;
  timing.disturbed = queued > most_queueing_share * timing.seconds + seconds_in_pipes / 2;
  return true;
}

CallResult Session::call(std::string const& entry, std::vector<wire::Message> const& requests,
                         wire::Mode mode) {
  if (!process_) start();
  CallResult result;
  for (int rank = 0; rank < launch_.ranks; ++rank) {
    std::error_code ignored;
    for (auto const* role : {"request", "reply", "journal"}) {
      fs::remove_all(file(role, rank), ignored);
    }
    wire::save(requests.at(rank), file("request", rank));
  }
  bool const timed = mode == wire::Mode::timed;
  process_->send(fmt::format("{} {}\n", static_cast<char>(mode), entry));
  auto const is_done = [](Outcome const& so_far) {
    return so_far.out.find(wire::done) != std::string::npos;
  };
  if ((timed && !time_call(result.timing)) || !process_->wait_until(is_done)) {
    investigate(result);
    return result;
  }
  // The driver stops the clock once. An answer that does so sooner makes that twice.
  if (std::exchange(process_->outcome().out, {}).find(wire::stopped) != std::string::npos) {
    result.findings.push_back({"crash", "The program said that it had finished before it had."});
  }
  result.output = excerpt(std::exchange(process_->outcome().err, {}));
  collect_journals(result);
  collect_replies(result, timed);
  return result;
}

void Session::collect_replies(CallResult& result, bool timed) {
  try {
    double claimed = 0;
    for (int rank = 0; rank < launch_.ranks; ++rank) {
      result.replies.push_back(wire::load(file("reply", rank)));
      claimed = std::max(claimed, result.replies.back().scalar<double>(wire::seconds_key));
    }
    if (timed) result.timing.seconds = credible_seconds(claimed, result.timing.seconds);
  } catch (wire::Malformed const& problem) {
    result.replies.clear();
    result.findings.push_back(
        {"crash", fmt::format("The program's reply is damaged: {}.", problem.what())});
    process_.reset();
  }
}

void Session::collect_journals(CallResult& result) {
  // NFS remembers that a file was not there, until its folder is opened again.
  close(open(launch_.folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  auto const find_lines = [&](std::vector<std::string> const& places) {
    lines_.learn(places);
    std::vector<int> lines(places.size());
    std::transform(places.begin(), places.end(), lines.begin(),
                   [&](auto const& place) { return lines_.line_of(place); });
    return lines;
  };
  for (int rank = 0; rank < launch_.ranks; ++rank) {
    auto const& journal = result.journals.emplace_back(
        parse_journal(wire::read_untrusted(file("journal", rank), largest_journal), source_name_,
                      find_lines, keep_sites_));
    for (auto const& finding : journal.findings) {
      auto const repeats = [&](Finding const& known) {
        return known.kind == finding.kind &&
               (known.line == finding.line || known.message == finding.message);
      };
      if (std::none_of(result.findings.begin(), result.findings.end(), repeats)) {
        result.findings.push_back(finding);
      }
    }
  }
}

void Session::investigate(CallResult& result) {
  auto const process = std::move(process_);
  auto const ending = process->outcome().ending;
  FailedCall failure{{}, limits_of(launch_), {}};
  if (ending == Ending::time_limit) {
    auto const used_before = cpu_seconds(process->id());
    usleep(200'000);
    failure.asleep = cpu_seconds(process->id()) <= used_before;
  }
  if (ending != Ending::exited && ending != Ending::signalled) {
    ask_every_thread_where_it_is(process->id());
    usleep(ending == Ending::time_limit ? 300'000 : 50'000);
  }
  process->stop();
  failure.outcome = std::move(process->outcome());
  result.output = excerpt(failure.outcome.err);
  collect_journals(result);

  if (auto race = read_race_report(failure.outcome.err, launch_.driver.filename())) {
    lines_.learn({race->later.place, race->earlier.place});
    race->later.line = lines_.line_of(race->later.place);
    race->earlier.line = lines_.line_of(race->earlier.place);
    result.output = excerpt(failure.outcome.err.substr(0, race->start));
    result.findings.push_back(explain(*race, source_name_));
    return;
  }

  bool explained = false;
  for (int rank = 0; rank < launch_.ranks; ++rank) {
    auto const& journal = result.journals[rank];
    for (auto const& stack : journal.stacks) {
      failure.stacks.emplace_back(stack).rank = launch_.ranks > 1 ? rank : -1;
    }
    explained |= journal.abandoned && !(journal.findings.empty() && journal.unsupported.empty());
  }
  if (!explained) result.findings.push_back(explain(failure));
}

}  // namespace lockstep::session
