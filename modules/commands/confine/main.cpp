// confine FOLDER BYTES [--read=PATH | --write=PATH]... [--network-of=USER] -- COMMAND...
// Runs the command, and ends as it does. Ends it if it writes more than BYTES, and leaves none of
// its descendants behind. Given paths, it lets the command open only those.
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/disk_use.hpp"
#include "sandbox/landlock.hpp"
#include "sandbox/network_filter.hpp"
#include "support/error.hpp"
#include "support/process_tree.hpp"
#include "terminal/command_line.hpp"

namespace lockstep::sandbox {
namespace {

constexpr int could_not_start = 126;

struct Confinement {
  std::string folder;
  std::uint64_t most_bytes = 0;
  std::vector<std::string> reads;
  std::vector<std::string> writes;
  std::optional<uid_t> network_user;
  char** command = nullptr;
};

// The words after "--" are the command's own, and do not go through the parser.
std::optional<Confinement> parse(int argc, char** argv) {
  char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
  Confinement parsed;
  Usage usage("", "Runs the command after -- in a sandbox. ./lab class starts this program.");
  usage.program("confine")
      .value("FOLDER", parsed.folder, "The folder whose size is limited", Usage::required)
      .on_number(
          "BYTES", 0, std::numeric_limits<std::uint64_t>::max(),
          [&](std::uint64_t bytes) { parsed.most_bytes = bytes; }, "The limit", Usage::required)
      .repeated("--read PATH", parsed.reads, "Let the command read this")
      .repeated("--write PATH", parsed.writes, "Let the command write this")
      .on_number(
          "--network-of USER", 1, std::numeric_limits<uid_t>::max(),
          [&](std::uint64_t user) { parsed.network_user = user; },
          "Let the command connect only to this user's own loopback ports");
  try {
    if (!usage.parse({argv, dashes})) return {};
    if (argv + argc - dashes < 2) throw InputError("confine needs a command after --.");
  } catch (InputError const& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return {};
  }
  parsed.command = dashes + 1;
  return parsed;
}

[[noreturn]] void become_command(Confinement const& confinement) {
  if (!confinement.writes.empty() && !restrict_files(confinement.reads, confinement.writes)) {
    std::fputs("This kernel does not offer Landlock.\n", stderr);
    _exit(could_not_start);
  }
  for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) {
    close(descriptor);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  execvp(confinement.command[0], confinement.command);
  std::perror(confinement.command[0]);
  _exit(could_not_start);
}

// The exit status, or as in a shell 128 and the number of the signal.
int supervise(pid_t child, sigset_t const& awaited, char const* folder, std::uint64_t most_bytes) {
  timespec const between_looks{0, 250'000'000};
  for (;;) {
    int const signal = sigtimedwait(&awaited, nullptr, &between_looks);
    if (signal > 0 && signal != SIGCHLD) return 128 + signal;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    if (is_over_disk_limit(folder, most_bytes)) {
      std::fputs("Stopped at the limit on the size and number of files.\n", stderr);
      return 128 + SIGXFSZ;
    }
  }
}

}  // namespace
}  // namespace lockstep::sandbox

int main(int argc, char** argv) {
  using namespace lockstep;
  auto const confinement = sandbox::parse(argc, argv);
  if (!confinement) return exit_bad_input;
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (int const signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
    sigaddset(&awaited, signal);
  }
  sigprocmask(SIG_BLOCK, &awaited, &before);
  adopt_orphans();
  if (confinement->network_user && !sandbox::restrict_network(*confinement->network_user)) {
    std::fputs("This kernel does not offer seccomp, which takes the network away.\n", stderr);
    return sandbox::could_not_start;
  }
  pid_t const child = fork();
  if (child < 0) return sandbox::could_not_start;
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    sandbox::become_command(*confinement);
  }
  int const status =
      sandbox::supervise(child, awaited, confinement->folder.c_str(), confinement->most_bytes);
  kill_descendants();
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }

  // bubblewrap turns a signal into a status, and the judge explains a crash by its signal.
  sigprocmask(SIG_SETMASK, &before, nullptr);
  for (int const signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGKILL, SIGXFSZ}) {
    if (status == 128 + signal) std::raise(signal);
  }
  return status;
}
