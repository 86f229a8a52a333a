// This command, run again on other machines. All that passes between us is in a shared folder: a
// script, and for each of the job's tasks its output and its exit status.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "course/course.hpp"
#include "support/files.hpp"

namespace lockstep::cluster {

using Variables = std::map<std::string, std::string>;

// Set in a task. The folder lasts as long as the job.
constexpr char const* folder_variable = "LOCKSTEP_JOB_FOLDER";
constexpr char const* task_variable = "LOCKSTEP_JOB_TASK";
constexpr char const* tasks_variable = "LOCKSTEP_JOB_TASKS";

std::string variable(char const* name);  // Empty if it is not set.

// Where the folders of jobs are made. Every node has to see the build folder anyway.
fs::path jobs_folder(course::Course const& course);

class Job {
 public:
  // The script runs `preamble`, and then exports `variables`. The shell expands `task_number` to
  // each task's, from 0.
  Job(course::Course const& course, int tasks, std::string const& task_number,
      std::string const& preamble, Variables variables);

  fs::path const& folder() const { return folder_.path(); }
  fs::path script() const { return folder() / "job.sh"; }

  // Prints what the tasks have printed since the last call. Once all have ended, it gives the
  // highest of their exit statuses.
  std::optional<int> follow();

  // What the batch system itself wrote to the files "launch.*".
  std::string launch_log() const;

 private:
  void copy_new_output(fs::path const& file, std::FILE* to);

  TemporaryFolder folder_;
  int tasks_;
  std::map<fs::path, std::streamoff> copied_;
};

}  // namespace lockstep::cluster
