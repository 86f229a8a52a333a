// site.toml: what a cluster's Slurm must be told, stated once.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::cluster {

struct Site {
  std::filesystem::path file{};
  std::string partition{};
  std::string account{};
  std::string gpu_partition{};  // Empty: `partition`.
  std::string memory{};         // Of each node, as sbatch --mem takes it.
  int nodes = 2;                // Of a job that uses MPI.
  int cores_per_node = 4;
  int gpus_per_node = 0;
  bool exclusive = false;  // A timed job has its nodes to itself.
  int minutes = 15;
  int class_minutes = 120;
  int class_tasks = 8;
  int login_cores = 4;
  std::vector<std::string> sbatch{};  // Further options.
};

Site read_site(std::filesystem::path const& file);  // Throws InputError.

// From the file that LOCKSTEP_SITE names, or this copy's, or the shared install's.
std::optional<Site> find_site(course::Course const& course);

}  // namespace lockstep::cluster
