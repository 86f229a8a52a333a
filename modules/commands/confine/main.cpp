// confine FOLDER BYTES [--read=PATH | --write=PATH]... -- COMMAND...
// Runs the command, and ends as it does. Ends it if it writes more than BYTES, and leaves none of
// its descendants behind. Given paths, it lets the command open only those.
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "sandbox/disk_use.hpp"
#include "sandbox/landlock.hpp"
#include "support/process_tree.hpp"

namespace lockstep::sandbox {
namespace {

constexpr int could_not_start = 126;

[[noreturn]] void become_command(char** word) {
  std::vector<std::string> reads;
  std::vector<std::string> writes;
  for (; *word != nullptr && std::string(*word) != "--"; ++word) {
    std::string const option = *word;
    (option.starts_with("--write=") ? writes : reads)
        .push_back(option.substr(option.find('=') + 1));
  }
  if (!writes.empty() && !restrict_files(reads, writes)) {
    std::fputs("This kernel does not offer Landlock.\n", stderr);
    _exit(could_not_start);
  }
  for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor) {
    close(descriptor);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (word[0] != nullptr && word[1] != nullptr) {
    execvp(word[1], word + 1);
    std::perror(word[1]);
  }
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
  if (argc < 5) {
    std::fputs("./lab class starts this program.\n", stderr);
    return 2;
  }
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (int const signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) {
    sigaddset(&awaited, signal);
  }
  sigprocmask(SIG_BLOCK, &awaited, &before);
  adopt_orphans();
  pid_t const child = fork();
  if (child < 0) return sandbox::could_not_start;
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    sandbox::become_command(argv + 3);
  }
  int const status =
      sandbox::supervise(child, awaited, argv[1], std::strtoull(argv[2], nullptr, 10));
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
