// --slurm: jobs that are submitted, followed, and cancelled if we stop.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cluster/job.hpp"
#include "cluster/site.hpp"

namespace lockstep::cluster {

struct Allocation {
  int nodes = 1;
  int minutes = 0;
  bool timed = false;
  bool gpus = false;
  int array_tasks = 0;  // Zero: it is no array.
};

std::vector<std::string> sbatch_options(Site const& site, Allocation const& allocation);

// Runs this command on the job's first node. Gives the highest exit status of its
// tasks, or throws Fault if one ended without a result.
int run_in_slurm(course::Course const& course, Site const& site, Allocation const& allocation,
                 Variables variables);

bool on_compute_node();
std::vector<std::string> nodes_of_this_job();  // This one first.

}  // namespace lockstep::cluster
