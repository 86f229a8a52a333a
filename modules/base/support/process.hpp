// Child processes that are held to limits and leave nothing behind.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

struct Command {
  std::vector<std::string> arguments;
  std::filesystem::path folder{};                    // Empty: the working folder.
  std::map<std::string, std::string> environment{};  // Added to ours.
};

// Zero means no limit. They hold for the child and all its descendants together.
struct Limits {
  double seconds = 0;  // Time spent queueing for a busy core is forgiven, up to five times this.
  std::size_t memory_bytes = 0;
  std::size_t output_bytes = 0;
  std::size_t file_bytes = 0;
  std::size_t processes = 0;
};

enum class Ending {
  running,
  exited,
  signalled,
  time_limit,
  memory_limit,
  output_limit,
  process_limit
};

struct Outcome {
  Ending ending = Ending::running;
  int code = 0;  // The exit status, or the signal's number.
  std::string out;
  std::string err;
  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

class Process {
 public:
  // Throws Fault if the program cannot be started.
  Process(Command const& command, Limits const& limits);
  Process(Process const&) = delete;
  Process& operator=(Process const&) = delete;
  ~Process();

  void send(std::string_view bytes);
  void close_input();
  void set_time_limit(double seconds);

  // Collects output until `enough` holds, the child ends or a limit is passed, and says whether
  // `enough` held. The time limit starts afresh. A child over a limit is left for stop().
  bool wait_until(std::function<bool(Outcome const&)> const& enough);

  // Ends the child and every descendant.
  void stop();

  Outcome& outcome();
  pid_t id() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Runs a command to its end. `on_line` sees each line of its output as it comes.
Outcome run(Command const& command, Limits const& limits = {},
            std::function<void(std::string_view)> const& on_line = {});

// Runs a trusted command on our own terminal, and returns its exit status.
int run_attached(Command const& command);

// The program's path on PATH, or empty.
std::filesystem::path find_program(std::string_view name);

// From here on Ctrl-C, SIGTERM and SIGHUP make every wait throw Interrupted, so that destructors
// end the children.
void handle_interrupts();
void throw_if_interrupted();

// The cores that this process may use, after its affinity and any container's quota.
int usable_cores();

}  // namespace lockstep
