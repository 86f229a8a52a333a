// The command line of `lab`.
#include <CLI/CLI.hpp>
#include <algorithm>

#include "cluster/named_hosts.hpp"
#include "lab/commands.hpp"
#include "support/error.hpp"
#include "support/program.hpp"
#include "support/text.hpp"
#include "terminal/refusal.hpp"

namespace lockstep::grader {
namespace {

using Action = int (*)(Course const&, Arguments const&);

class CommandLine {
 public:
  CommandLine() {
    app_.footer(
        "With no command: your progress, and what to do next.\n"
        "Exit status: 0 passed, 1 the work fell short, 2 bad usage or input, 3 a fault.");
    app_.require_subcommand(0, 1);
    add_student_commands();
    add_machine_commands();
    for (auto const& external : external_commands()) {
      app_.add_subcommand(external.name, external.summary);
    }
  }

  int run(std::vector<std::string> const& words) {
    auto const course = Course::from_environment();
    cluster::spare_login_node(course);
    // Before anything is built, and because an empty list would pass for no --hosts at all.
    if (auto const flag = std::ranges::find(words, "--hosts"); words.end() - flag > 1) {
      cluster::parse_hosts(flag[1]);
    }
    if (!words.empty() && !words[0].starts_with('-')) require_command(course, words[0]);
    for (auto const& external : external_commands()) {
      if (!words.empty() && words[0] == external.name) return hand_over(course, external, words);
    }
    auto const names_quiz = [](std::string const& word) { return word.starts_with("--quiz"); };
    if (std::ranges::any_of(words, names_quiz) && words[0] == "grade") {
      return hand_over(course, {"grade", "quiz", "", ""}, words);
    }
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (CLI::ParseError const& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      auto const chosen = app_.get_subcommands();
      if (chosen.empty()) refuse(app_, "./lab", error);
      refuse(*chosen[0], "./lab " + chosen[0]->get_name(), error);
    }
    return action_(course, arguments_);
  }

 private:
  void require_command(Course const& course, std::string const& word) const {
    std::vector<std::string> names;
    for (auto const* known : app_.get_subcommands({})) {
      names.push_back(known->get_name());
    }
    if (!contains(names, word) && contains(course.lab_names(), word)) {
      throw InputError(word + " is a lab. To check it: ./lab check " + word);
    }
    require_known("command", word, names);
  }

  CLI::App* command(char const* name, char const* summary, Action action) {
    return app_.add_subcommand(name, summary)->callback([this, action] { action_ = action; });
  }

  void json(CLI::App* to) {
    to->add_flag("--json", arguments_.json, "Print JSON, and nothing else");
  }

  void presets(CLI::App* to) {
    to->add_option("--preset", arguments_.presets,
                   "serial, openmp, cuda, hip, model, asan or tsan; may be repeated")
        ->allow_extra_args(false)
        ->type_name("P");
  }

  void seed(CLI::App* to) {
    to->add_option("--seed", arguments_.seed, "Draw the inputs from this seed")
        ->check(CLI::Range(0.0, 1e15).description(""))
        ->type_name("N");
  }

  void lab(CLI::App* to) {
    to->add_option("LAB", arguments_.lab, "By default, the one you are working on")->type_name("");
  }

  CLI::Option* solutions(CLI::App* to) {
    return to->add_flag("--solutions", arguments_.solutions, "Take the course's own solutions");
  }

  void file_or_solution(CLI::App* to) {
    to->add_option("--file", arguments_.file, "Take this file in place of yours")
        ->type_name("F")
        ->excludes(solutions(to));
  }

  void where(CLI::App* to) {
    to->add_option("--hosts", arguments_.where.hosts, cluster::hosts_help)->type_name("A,B");
    to->add_flag("--slurm", arguments_.where.slurm, cluster::slurm_help);
  }

  void grading(CLI::App* to) {
    presets(to);
    seed(to);
    to->add_flag("--no-timing", arguments_.no_timing, "Leave the timed marks not assessed");
    where(to);
    json(to);
  }

  void add_student_commands() {
    json(command("demo", "Grade an example submission, to see how it all works", demo_command));
    json(command("list", "List the labs", list_command));

    auto* check =
        command("check", "Say whether one answer is right, portable and fast", check_command);
    lab(check);
    file_or_solution(check);
    check->add_option("--case", arguments_.only_case, "Run only this case")->type_name("C");
    check->add_flag("--debug", arguments_.debug, "Run that case under gdb");
    grading(check);

    auto* grade = command("grade", "Give the marks of several labs", grade_command);
    grade->add_option("LAB|TRACK", arguments_.names, "By default, all")->type_name("");
    grade
        ->add_option("--from", arguments_.from,
                     "Find the answers under this folder, by their names")
        ->type_name("DIR")
        ->excludes(solutions(grade));
    grading(grade);
    grade->footer("To mark quizzes instead: ./lab grade --quiz A,B");

    auto* explain =
        command("explain", "Show what an answer's kernels cost on a GPU", explain_command);
    lab(explain);
    file_or_solution(explain);
    explain->add_option("--case", arguments_.only_case, "Count this case instead")->type_name("C");
    seed(explain);
    json(explain);

    auto* hint = command("hint", "Show a lab's next hint", hint_command);
    lab(hint);
    hint->add_option("NUMBER", arguments_.number, "Show this hint")
        ->check(CLI::Range(1, 99).description(""))
        ->type_name("");

    command("reset", "Bring back a lab's starter, keeping a copy of your work", reset_command)
        ->add_option("LAB", arguments_.lab)
        ->required()
        ->type_name("");
  }

  void add_machine_commands() {
    for (auto* about_machine :
         {command("machine", "Measure this machine's bandwidth and arithmetic", machine_command),
          command("doctor", "Try each backend, and say how to get those missing",
                  doctor_command)}) {
      presets(about_machine);
      where(about_machine);
      json(about_machine);
    }
    auto* test = command("selftest", "Run the project's own tests", selftest_command);
    test->add_option("LAB|TRACK", arguments_.names,
                     "Self-check only these, with all their variants")
        ->type_name("");
    test->add_flag("--full", arguments_.full, "Every lab, every preset and every wrong answer");
    test->add_flag("--timed", arguments_.timed,
                   "Also the marks and wrong answers that need the clock");
    test->add_option("--variant", arguments_.variant, "Only this answer, and show its findings")
        ->type_name("NAME");
    presets(test);
    seed(test);
  }

  CLI::App app_{"Lockstep: a graded course in portable parallel programming.", "./lab"};
  Arguments arguments_;
  Action action_ = progress_command;
};

}  // namespace
}  // namespace lockstep::grader

int main(int argc, char** argv) {
  return lockstep::run_program(
      argc, argv, [](auto const& words) { return lockstep::grader::CommandLine().run(words); });
}
