#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

#include "support/error.hpp"
#include "support/process_tree.hpp"

namespace lockstep {

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw Fault(fmt::format("Cannot open a pipe: {}.", std::strerror(errno)));
    }
  }
  Pipe(Pipe const&) = delete;
  Pipe& operator=(Pipe const&) = delete;
  ~Pipe() {
    close_reader();
    close_writer();
  }
  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void close_reader() { close_end(ends_[0]); }
  void close_writer() { close_end(ends_[1]); }

 private:
  static void close_end(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }
  std::array<int, 2> ends_{-1, -1};
};

namespace {

// Of resident memory, between two looks at a child.
constexpr std::size_t least_growth = 1 << 20;

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted{false};

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (auto& text : strings) {
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_of(Command const& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string const text = *entry;
    if (!command.environment.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (auto const& [name, value] : command.environment) {
    entries.push_back(fmt::format("{}={}", name, value));
  }
  return entries;
}

// `in_child` runs between fork and exec, where only async-signal-safe calls are allowed.
pid_t spawn(Command const& command, std::function<void()> const& in_child) {
  throw_if_interrupted();
  auto arguments = command.arguments;
  auto environment = environment_of(command);
  auto const argv = c_strings(arguments);
  auto const envp = c_strings(environment);
  Pipe failure;
  pid_t const child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    std::signal(SIGPIPE, SIG_DFL);
    in_child();
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    int const reason = errno;
    _exit(write(failure.writer(), &reason, sizeof reason) < 0 ? 126 : 127);
  }
  int reason = errno;
  failure.close_writer();
  if (child > 0 && read(failure.reader(), &reason, sizeof reason) <= 0) return child;
  if (child > 0) waitpid(child, nullptr, 0);
  throw Fault(fmt::format("Cannot start {}: {}.", arguments.at(0), std::strerror(reason)));
}

void set_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
  rlimit const limit{value, value};
  setrlimit(resource, &limit);
}

}  // namespace

struct Process::State {
  Limits limits;
  Pipe in;
  Pipe out;
  Pipe err;
  pid_t id = 0;
  bool ended = false;
  bool stopped = false;
  std::size_t output_bytes = 0;
  Outcome outcome;

  // Waits briefly for output, and says whether any came.
  bool collect(int milliseconds) {
    std::array<pollfd, 2> watched{{{out.reader(), POLLIN, 0}, {err.reader(), POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), milliseconds) <= 0) return false;
    if (watched[0].revents != 0) drain(out, outcome.out);
    if (watched[1].revents != 0) drain(err, outcome.err);
    return true;
  }

  void drain(Pipe& pipe, std::string& text) {
    std::array<char, 65536> buffer;
    auto const size = read(pipe.reader(), buffer.data(), buffer.size());
    if (size <= 0) return pipe.close_reader();
    text.append(buffer.data(), size);
    output_bytes += size;
  }

  bool flooded() const { return limits.output_bytes != 0 && output_bytes > limits.output_bytes; }

  // Leaves the child a zombie, so that its id is not reused before stop() has finished with it.
  bool has_ended() {
    siginfo_t info{};
    if (waitid(P_PID, id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
      return false;
    }
    outcome.ending = info.si_code == CLD_EXITED ? Ending::exited : Ending::signalled;
    outcome.code = info.si_status;
    ended = true;
    return true;
  }
};

Process::Process(Command const& command, Limits const& limits) : state_(new State) {
  auto& state = *state_;
  state.limits = limits;
  std::signal(SIGPIPE, SIG_IGN);
  state.id = spawn(command, [&] {
    setsid();
    dup2(state.in.reader(), STDIN_FILENO);
    dup2(state.out.writer(), STDOUT_FILENO);
    dup2(state.err.writer(), STDERR_FILENO);
    set_limit(RLIMIT_CORE, 0);
    if (limits.file_bytes != 0) set_limit(RLIMIT_FSIZE, limits.file_bytes);
  });
  state.in.close_reader();
  state.out.close_writer();
  state.err.close_writer();
}

Process::~Process() { stop(); }

void Process::send(std::string_view bytes) {
  while (!bytes.empty()) {
    auto const written = write(state_->in.writer(), bytes.data(), bytes.size());
    if (written < 0) return;  // The child has gone, which the next wait reports.
    bytes.remove_prefix(written);
  }
}

void Process::close_input() { state_->in.close_writer(); }

void Process::set_time_limit(double seconds) { state_->limits.seconds = seconds; }

bool Process::wait_until(std::function<bool(Outcome const&)> const& enough) {
  auto& state = *state_;
  auto const& limits = state.limits;
  bool const watch_tree = limits.seconds > 0 || limits.memory_bytes > 0 || limits.processes > 0;
  auto const start = Clock::now();
  double next_look = 0.1;
  double queued_at_first_look = -1;
  double last_look = 0;
  double seconds_growing = 0;
  std::size_t most_resident = 0;
  state.output_bytes = 0;

  while (!enough(state.outcome)) {
    throw_if_interrupted();
    if (state.outcome.ending != Ending::running) return false;
    bool const pipes_closed = state.out.reader() < 0 && state.err.reader() < 0;
    state.collect(pipes_closed ? 2 : 50);
    if (state.has_ended()) {
      while (!state.flooded() && state.collect(0)) {
      }
    }
    if (state.flooded()) state.outcome.ending = Ending::output_limit;

    auto const elapsed = seconds_since(start);
    if (!watch_tree || elapsed < next_look || state.outcome.ending != Ending::running) continue;
    next_look = elapsed + 0.1;
    auto const tree = process_tree(state.id);
    std::size_t resident = 0;
    for (auto const& process : tree) {
      resident += process.resident_bytes;
    }
    auto const queued = queueing(tree).longest_seconds;
    if (queued_at_first_look < 0) queued_at_first_look = queued;
    // A virtual machine can be so slow to supply fresh pages that a runaway allocation would meet
    // the time limit first, and be misnamed.
    if (limits.memory_bytes != 0 && most_resident != 0 && resident > most_resident + least_growth) {
      seconds_growing += elapsed - last_look;
    }
    most_resident = std::max(most_resident, resident);
    last_look = elapsed;
    auto const forgiven =
        std::clamp(queued - queued_at_first_look + seconds_growing, 0.0, 5 * limits.seconds);
    if (limits.memory_bytes != 0 && resident > limits.memory_bytes) {
      state.outcome.ending = Ending::memory_limit;
    } else if (limits.processes != 0 && tree.size() > limits.processes) {
      state.outcome.ending = Ending::process_limit;
    } else if (limits.seconds > 0 && elapsed - forgiven > limits.seconds) {
      state.outcome.ending = Ending::time_limit;
    }
  }
  return true;
}

void Process::stop() {
  auto& state = *state_;
  if (std::exchange(state.stopped, true)) return;
  auto const ending = state.outcome.ending;
  auto const descendants = state.ended ? std::vector<ProcessInfo>{} : process_tree(state.id);
  if (!state.ended) {
    // Asking first lets mpirun, ninja and our judges end their own children and remove their files.
    kill(state.id, SIGTERM);
    bool const urgent = ending == Ending::memory_limit || ending == Ending::process_limit;
    for (auto const start = Clock::now();
         !urgent && !state.has_ended() && seconds_since(start) < 3;) {
      usleep(2'000);
    }
  }
  // One that has started a session of its own is no longer in the tree once its parent has gone.
  for (auto const& process : descendants) {
    if (process.session == process.id && process.id != state.id) kill_tree(process.id);
  }
  kill_tree(state.id);
  waitpid(state.id, nullptr, 0);
  if (ending != Ending::running) state.outcome.ending = ending;
}

Outcome& Process::outcome() { return state_->outcome; }

pid_t Process::id() const { return state_->id; }

Outcome run(Command const& command, Limits const& limits,
            std::function<void(std::string_view)> const& on_line) {
  Process process(command, limits);
  process.close_input();
  auto const report = [&](std::string_view text, std::size_t& from) {
    for (auto end = text.find('\n', from); end != std::string::npos; end = text.find('\n', from)) {
      on_line(text.substr(from, end - from));
      from = end + 1;
    }
  };
  std::size_t out_seen = 0;
  std::size_t err_seen = 0;
  process.wait_until([&](Outcome const& outcome) {
    if (on_line) {
      report(outcome.out, out_seen);
      report(outcome.err, err_seen);
    }
    return false;
  });
  process.stop();
  return std::move(process.outcome());
}

int run_attached(Command const& command) {
  std::fflush(nullptr);
  pid_t const child = spawn(command, [] {});
  int status = 0;
  // A blocking wait would miss an interrupt that came just before it.
  for (bool told = false; waitpid(child, &status, WNOHANG) == 0; poll(nullptr, 0, 20)) {
    if (interrupted && !told) told = kill(child, SIGTERM) == 0;
  }
  // A child that ends with this status has told the user of the interrupt already.
  if (!WIFEXITED(status) || WEXITSTATUS(status) != 128 + SIGINT) throw_if_interrupted();
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::filesystem::path find_program(std::string_view name) {
  char const* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    auto candidate = std::filesystem::path(folder) / name;
    if (access(candidate.c_str(), X_OK) == 0 && is_regular_file(candidate)) return candidate;
  }
  return {};
}

void handle_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  for (int const signal : {SIGINT, SIGTERM, SIGHUP}) {
    sigaction(signal, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (interrupted) throw Interrupted{};
}

int usable_cores() {
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  double quota = 0;
  double period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) {
    cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
  }
  return std::max(cores, 1);
}

}  // namespace lockstep
