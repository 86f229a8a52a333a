#include "session/crash_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <sstream>

#include "support/text.hpp"

namespace lockstep::session {
namespace {

// What Kokkos, the sanitizers and the C++ library print as they end a program.
struct LastWords {
  char const* text;
  char const* kind;
  char const* message;
  char const* cause;
};

constexpr std::array last_words{
    LastWords{"lock-order-inversion", "deadlock", "Two locks are taken in both orders.",
              "two threads can each hold one and wait for the other. Keep to one order"},
    LastWords{"bounds error", "out_of_bounds", "An index is outside its View.", ""},
    LastWords{"out of bounds access", "out_of_bounds", "An index is outside its View.", ""},
    LastWords{"buffer-overflow", "out_of_bounds", "An access is outside its array.", ""},
    LastWords{"use-after-free", "use_after_free", "Memory was used after it was freed.", ""},
    LastWords{"runtime error:", "crash", "Your code did something that C++ leaves undefined.", ""},
    LastWords{"Requested too large team size", "bad_launch", "The team is too large here.",
              "a team size is written as a number, and a CPU's team has at most its threads. Ask "
              "for Kokkos::AUTO, or keep within the policy's team_size_max"},
    LastWords{"Requested Team Size is too large", "bad_launch", "The team is too large here.",
              "a team size is written as a number, and a CPU's team has at most its threads. Ask "
              "for Kokkos::AUTO, or keep within the policy's team_size_max"},
    LastWords{"inaccessible memory space", "crash", "Code touched memory that it cannot reach.",
              "host code indexes a device View, or a kernel a host View. Copy through a mirror"},
    LastWords{"cudaErrorIllegalAddress", "crash", "A kernel used an address that is not the GPU's.",
              "an index is out of bounds, or the kernel follows a host pointer. The model preset "
              "names the line"},
    LastWords{"bad_alloc", "memory_limit", "Your code asked for more memory than there is.",
              "a size is negative or has overflowed"},
    LastWords{"failed to allocate", "memory_limit",
              "Your code asked for more memory than there is.",
              "a size is negative or has overflowed"},
    LastWords{"terminate called", "crash", "Your code threw an exception that nothing caught.", ""},
};

Finding explain_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
    case SIGBUS:
      return {.kind = "crash",
              .message = "Your code crashed: it touched memory that is not its own.",
              .cause = "an index is out of bounds, a pointer is null, or recursion never ends"};
    case SIGFPE:
      return {.kind = "crash", .message = "Your code crashed: it divided an integer by zero."};
    case SIGILL:
    case SIGTRAP:
      return {.kind = "crash",
              .message = "Your code crashed on a trap that the compiler left for it.",
              .cause = "a path through a function has no return, or follows a null pointer"};
    case SIGABRT:
      return {.kind = "crash", .message = "Your code was aborted."};
    case SIGXFSZ:
      return {.kind = "output_limit",
              .message = "Your code wrote a file beyond the limit of 1 GB."};
    default:
      return {.kind = "crash", .message = fmt::format("Your code was ended by signal {}.", signal)};
  }
}

// A rank that is killed outright records nothing, but mpirun says which it was.
std::optional<Finding> explain_killed_rank(std::string const& said) {
  auto const notice = said.find("noticed that process rank");
  if (notice == std::string::npos) return {};
  std::istringstream stream(said.substr(notice, 300));
  std::vector<std::string> const words(std::istream_iterator<std::string>(stream), {});
  auto const after = [&](char const* word) {
    auto const found = std::ranges::find(words, word);
    return words.end() - found > 1 ? printable(found[1]) : "?";
  };
  return Finding{
      .kind = "crash",
      .message = fmt::format("Rank {}, on {}, was ended by signal {}.", after("rank"),
                             after("node"), after("signal")),
      .cause = after("signal") == "9" ? "it used up the memory of its machine or its job" : ""};
}

Finding explain_crash(FailedCall const& failure) {
  for (auto const& words : last_words) {
    if (failure.outcome.err.find(words.text) != std::string::npos) {
      return {.kind = words.kind, .message = words.message, .cause = words.cause};
    }
  }
  for (auto const& stack : failure.stacks) {
    auto const signal = static_cast<int>(std::strtol(stack.why.c_str(), nullptr, 10));
    if (signal != 0) return explain_signal(signal);
  }
  if (auto const killed = explain_killed_rank(failure.outcome.err)) return *killed;
  if (failure.outcome.ending == Ending::signalled) return explain_signal(failure.outcome.code);
  return {.kind = "crash",
          .message = fmt::format("The program exited, with status {}, before your function had "
                                 "returned.",
                                 failure.outcome.code)};
}

Finding explain_time_limit(FailedCall const& failure) {
  auto const stopped = fmt::format("was stopped at the time limit of {} s", failure.limits.seconds);
  auto stacks = failure.stacks;
  std::erase_if(stacks, [](Stack const& stack) { return stack.line == 0; });
  // Strict MPI reports by itself any deadlock among the calls that it follows.
  auto const is_followed = [](Stack const& stack) { return stack.why == "strict"; };
  if (!stacks.empty() && std::ranges::all_of(stacks, is_followed)) {
    return {.kind = "timeout",
            .message = fmt::format("Your code was still calling MPI, and {}.", stopped),
            .cause =
                "a loop polls for a message that nobody sends, or the ranks exchange far more "
                "messages than they need"};
  }
  if (!stacks.empty() && std::ranges::all_of(stacks, &Stack::in_mpi)) {
    return {.kind = "deadlock",
            .message = fmt::format("Deadlock: every rank was waiting in MPI, and {}.", stopped),
            .cause = "a rank waits for a message or a collective that no other rank has started"};
  }
  if (failure.asleep) {
    return {.kind = "deadlock",
            .message = fmt::format("Deadlock: every thread was asleep, and {}.", stopped),
            .cause = "a thread waits for a lock, a barrier or a thread that will never come"};
  }
  return {.kind = "timeout",
          .message = fmt::format("Your code was still running, and {}.", stopped),
          .cause = "a loop never ends, or the work grows much faster than the input"};
}

Finding explain_ending(FailedCall const& failure) {
  auto const& limits = failure.limits;
  switch (failure.outcome.ending) {
    case Ending::time_limit:
      return explain_time_limit(failure);
    case Ending::memory_limit:
      return {.kind = "memory_limit",
              .message = fmt::format("Your code was stopped at the memory limit of {} MB.",
                                     limits.memory_bytes >> 20),
              .cause = "a loop keeps allocating, or a size is far larger than the input"};
    case Ending::output_limit:
      return {.kind = "output_limit",
              .message = fmt::format("Your code was stopped at the output limit of {} MB a call.",
                                     limits.output_bytes >> 20),
              .cause = "a print statement is inside a loop or a kernel"};
    case Ending::process_limit:
      return {.kind = "process_limit",
              .message = fmt::format("Your code was stopped at the limit of {} processes.",
                                     limits.processes)};
    default:
      return explain_crash(failure);
  }
}

}  // namespace

Finding explain(FailedCall const& failure) {
  auto finding = explain_ending(failure);
  // A rank that waits in MPI is a victim of one that does not, so the other's line comes first.
  for (bool const in_mpi : {false, true}) {
    for (auto const& stack : failure.stacks) {
      if (finding.line != 0 || stack.line == 0 || stack.in_mpi != in_mpi) continue;
      finding.line = stack.line;
      if (stack.rank >= 0)
        finding.message += fmt::format(" The line is that of rank {}.", stack.rank);
    }
  }
  return finding;
}

std::string excerpt(std::string const& output) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t longest_line = 200;
  std::vector<std::string> kept;
  bool in_notice = false;  // Open MPI frames its advice about a dead job in rows of dashes.
  for (auto const& line : split_lines(printable(output.substr(0, 20'000)))) {
    bool const frame = line.starts_with(std::string(70, '-'));
    in_notice = in_notice != frame;
    if (frame || in_notice || line.empty()) continue;
    if (kept.size() == most_lines) return join(kept, "\n") + "\n...";
    kept.push_back(printable(line.substr(0, longest_line)));
  }
  return join(kept, "\n");
}

}  // namespace lockstep::session
