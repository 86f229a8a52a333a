#include "driver/judge_channel.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "driver/world.hpp"

namespace lockstep::driver {
namespace {

int from_judge = -1;
int to_judge = -1;

}  // namespace

void take_over_standard_streams() {
  from_judge = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  to_judge = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // A crash must not lose the last thing printed.
}

void send_to_judge(std::string const& words) {
  std::fflush(stdout);
  world.barrier();
  if (world.rank() == 0 && write(to_judge, words.data(), words.size()) < 0) _exit(1);
}

std::string receive_from_judge() {
  std::string line;
  for (char letter = 0; world.rank() == 0;) {
    auto const got = read(from_judge, &letter, 1);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0 || letter == '\n') break;
    line += letter;
  }
  world.broadcast(line);
  return line;
}

}  // namespace lockstep::driver
