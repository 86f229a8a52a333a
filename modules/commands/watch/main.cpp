// lab watch: checks an answer each time that it is saved.
#include <fmt/core.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <csignal>

#include "grader/feedback.hpp"
#include "presets/presets.hpp"
#include "progress/progress.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/command_line.hpp"
#include "watch/saves.hpp"

namespace lockstep::watch {
namespace {

using Words = std::vector<std::string>;

constexpr int milliseconds_between_looks = 250;
constexpr int exit_interrupted = 128 + SIGINT;

// While it lives, a terminal gives each key as it is pressed.
class Keyboard {
 public:
  Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &usual_) == 0) {}
  Keyboard(Keyboard const&) = delete;
  Keyboard& operator=(Keyboard const&) = delete;
  ~Keyboard() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }

  // Waits a moment for a key, and gives 0 if none came.
  int key() {
    if (is_terminal_) {  // Each time, because a shell puts its own mode back after Ctrl-Z.
      auto direct = usual_;
      direct.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
      direct.c_cc[VMIN] = 1;
      tcsetattr(STDIN_FILENO, TCSANOW, &direct);
    }
    unsigned char pressed = 0;
    bool const ready = poll(&input_, 1, milliseconds_between_looks) > 0;
    throw_if_interrupted();
    if (ready && read(STDIN_FILENO, &pressed, 1) != 1) input_.fd = -1;  // Saves still count.
    return std::tolower(pressed);
  }

 private:
  termios usual_{};
  bool is_terminal_;
  pollfd input_{STDIN_FILENO, POLLIN, 0};
};

class Watcher {
 public:
  Watcher(course::Course const& course, std::string const& name, Words flags)
      : grader_(course.build / "tools" / "bin" / "lab"),
        flags_(std::move(flags)),
        progress_(course),
        labs_(course.labs()),
        lab_(name.empty() ? progress_.current(labs_).value_or(labs_.at(0)) : course.lab(name)) {}

  int run() {
    std::vector<fs::path> files;
    for (auto const& lab : labs_) {
      files.push_back(lab.answer());
    }
    Saves saves(files);
    Keyboard keyboard;
    open();
    for (bool acted = true; last_status_ != exit_interrupted;) {
      if (acted) prompt();
      auto const key = keyboard.key();
      if (key == 'q') return exit_passed;
      auto const saved = key == 0 ? saves.look() : std::nullopt;
      if (saved) lab_ = labs_[*saved];
      acted = obey(saved ? 'c' : key);
    }
    return exit_interrupted;
  }

 private:
  bool obey(int key) {
    if (key == 'c' || key == '\n') {
      check();
    } else if (key == 'h' || key == 'e') {
      fmt::print("\n");
      if (key == 'e') fmt::print("Running {} on the model GPU.\n", lab_.name);
      last_status_ = run_attached({{grader_, key == 'h' ? "hint" : "explain", lab_.name}});
    } else if (key == 'n') {
      move_on();
    } else {
      return false;
    }
    return true;
  }

  void open() {
    if (!progress::is_untouched(lab_)) return check();
    fmt::print("\n{}: {}\n  Read:  {}\n  Edit:  {}\n", bold(lab_.name), lab_.title,
               display_path(lab_.folder / "README.md"), display_path(lab_.answer()));
  }

  void check() {
    fmt::print("\n{:-<72}\n", fmt::format("-- Checking {} ", lab_.name));
    Command command{{grader_, "check", lab_.name}};
    command.arguments.insert(command.arguments.end(), flags_.begin(), flags_.end());
    last_status_ = run_attached(command);
  }

  // The first open lab after this one, going round, so that a stuck student can pass one by.
  void move_on() {
    auto order = labs_;
    auto const here = std::ranges::find(order, lab_.name, &course::Lab::name);
    std::rotate(order.begin(), here + 1, order.end());
    order.pop_back();
    auto const next = progress_.next(order);
    if (!next) return fmt::print("\nEvery other lab is right.\n");
    lab_ = *next;
    open();
  }

  void prompt() const {
    fmt::print("\nWatching {}. Save to check it, or press: h hint, {}c check, n next lab, q quit\n",
               bold(lab_.name), contains(lab_.presets, presets::model) ? "e explain, " : "");
    std::fflush(stdout);
  }

  fs::path grader_;
  Words flags_;
  progress::Progress progress_;
  std::vector<course::Lab> labs_;
  course::Lab lab_;
  int last_status_ = exit_passed;
};

int watch(Words const& words) {
  std::string name;
  Words presets;
  bool no_timing = false;
  if (!Usage("watch", "Check each answer when you save it.")
           .value("LAB", name, "Where to start; by default, the one you are working on")
           .values("--preset P", presets, "By default, those that can run here")
           .flag("--no-timing", no_timing, "Leave the timed marks not assessed")
           .parse(words)) {
    return exit_passed;
  }
  Words flags;
  for (auto const& preset : presets) {
    presets::require(preset);
    flags.push_back("--preset=" + preset);
  }
  if (no_timing) flags.emplace_back("--no-timing");
  return Watcher(course::Course::from_environment(), name, flags).run();
}

}  // namespace
}  // namespace lockstep::watch

int main(int argc, char** argv) {
  return lockstep::run_program(argc, argv, lockstep::watch::watch);
}
