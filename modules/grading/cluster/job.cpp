#include "cluster/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::cluster {
namespace {

// On NFS only a listing is sure to show a file that another machine has just made.
std::set<fs::path> files_in(fs::path const& folder) { return {fs::directory_iterator(folder), {}}; }

std::string own_command() {
  auto command = shell_word(fs::read_symlink("/proc/self/exe").string());
  std::ifstream line("/proc/self/cmdline");
  std::string word;
  for (std::getline(line, word, '\0'); std::getline(line, word, '\0');) {
    command += " " + shell_word(word);
  }
  return command;
}

}  // namespace

std::string variable(char const* name) {
  char const* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

fs::path jobs_folder(course::Course const& course) { return course.build / "jobs"; }

Job::Job(course::Course const& course, int tasks, std::string const& task_number,
         std::string const& preamble, Variables variables)
    : folder_(jobs_folder(course)), tasks_(tasks) {
  variables[folder_variable] = folder();
  variables[tasks_variable] = std::to_string(tasks);
  auto text = fmt::format("#!/usr/bin/env bash\ntask={}\n{}\nexport {}=$task\n", task_number,
                          preamble, task_variable);
  for (auto const& [name, value] : variables) {
    text += fmt::format("export {}={}\n", name, shell_word(value));
  }
  text += fmt::format(R"(folder=${folder_variable}
cd {working_folder} || exit
{command} </dev/null >"$folder/out.$task" 2>"$folder/err.$task"
echo $? >"$folder/ending.$task" && mv "$folder/ending.$task" "$folder/status.$task"
)",
                      fmt::arg("folder_variable", folder_variable),
                      fmt::arg("working_folder", shell_word(fs::current_path().string())),
                      fmt::arg("command", own_command()));
  write_file(script(), text);
}

void Job::copy_new_output(fs::path const& file, std::FILE* to) {
  std::ifstream in(file, std::ios::binary);
  in.seekg(copied_[file]);
  std::string added(std::istreambuf_iterator<char>(in), {});
  added.erase(added.rfind('\n') + 1);  // Whole lines, so that those of two tasks do not mix.
  copied_[file] += std::ssize(added);
  std::fwrite(added.data(), 1, added.size(), to);
  std::fflush(to);
}

std::optional<int> Job::follow() {
  auto const files = files_in(folder());
  int ended = 0;
  int highest = exit_passed;
  for (int task = 0; task < tasks_; ++task) {
    auto const file = [&](char const* role) { return folder() / fmt::format("{}.{}", role, task); };
    if (files.contains(file("err"))) copy_new_output(file("err"), stderr);
    if (files.contains(file("out"))) copy_new_output(file("out"), stdout);
    if (!files.contains(file("status"))) continue;
    // Any higher status is a signal's, and the launcher knows more about that.
    auto const status = std::stoi(read_file(file("status")));
    ended += status <= exit_fault ? 1 : 0;
    highest = std::max(highest, status);
  }
  return ended == tasks_ ? std::optional(highest) : std::nullopt;
}

std::string Job::launch_log() const {
  std::string log;
  for (auto const& file : files_in(folder())) {
    if (file.stem() == "launch") log += read_file(file);
  }
  return join(split_lines(printable(log.substr(0, 1500))), "\n");
}

}  // namespace lockstep::cluster
