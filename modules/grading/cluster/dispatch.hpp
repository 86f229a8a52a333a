// Sends a command to where --hosts, --slurm or the rules of a login node say that it must run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::cluster {

struct Where {
  std::string hosts{};
  bool slurm = false;

  bool elsewhere() const { return slurm || !hosts.empty(); }
  std::string flags() const;  // To append to a command, so that it runs in the same place.
};

constexpr char const* hosts_help = "Run on these machines, through Open MPI";
constexpr char const* slurm_help = "Run in a Slurm job, with the settings of site.toml";

struct Work {
  bool mpi = false;  // Otherwise one node is enough.
  bool timed = false;
  std::vector<std::string> presets{};  // Those that were named. None: any GPU's too.
  int least_nodes = 1;
};

// Call it once the command line is known to be good, and before printing any result. If it gives
// an exit status, this program has been run again elsewhere, and has printed everything. Otherwise
// go on: session::hosts() now has the machines to use. Throws InputError and Fault.
std::optional<int> dispatch(course::Course const& course, Where const& where, Work const& work);

bool must_leave(course::Course const& course, Where const& where, Work const& work);

std::filesystem::path pin_script_of(course::Course const& course);

// A long command leaves in steps instead. Each runs the whole command again, as up to `most_tasks`
// tasks of one node each: a job array, or one on each host. Gives their highest exit status.
int run_step(course::Course const& course, Where const& where, Work const& work,
             std::string const& name, int most_tasks = 1);

struct Step {
  std::string name;
  int task = 0;
  int tasks = 1;
};
std::optional<Step> own_step();  // None, unless run_step started this process.

// There is a site.toml and an sbatch, and this is no job.
bool on_login_node(course::Course const& course);

// There, keeps this process and its children to the site's few cores, and off any GPU.
void limit_use_of_login_node(course::Course const& course);

// Throws Fault if one of session::hosts() no longer answers, which is nobody's wrong answer.
void require_hosts_alive();

}  // namespace lockstep::cluster
