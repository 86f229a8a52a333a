// --hosts: machines that Open MPI reaches over ssh.
#pragma once

#include <string>
#include <vector>

#include "cluster/job.hpp"

namespace lockstep::cluster {

std::string own_host();

// From "a,b". Throws InputError.
std::vector<std::string> parse_hosts(std::string const& list);

// Starts a program on each, and gives what each calls itself. Throws a Fault that names those that
// cannot be reached, or do not see `folder`.
std::vector<std::string> reach(std::vector<std::string> const& hosts, fs::path const& folder);

// Runs this command once on each host and in our environment. Gives the highest exit
// status, or throws Fault.
int run_on_hosts(course::Course const& course, std::vector<std::string> const& hosts,
                 Variables variables);

}  // namespace lockstep::cluster
