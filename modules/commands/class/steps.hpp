// A class on a cluster: one node settles the terms, many check the answers, and one times them all,
// so that everyone is timed alike, and writes the report.
#pragma once

#include <vector>

#include "classroom/marking.hpp"
#include "cluster/dispatch.hpp"

namespace lockstep::class_command {

// Runs those steps, and gives the exit status. Gives none if the class is to be graded here.
std::optional<int> send_to_cluster(course::Course const& course, cluster::Where const& where,
                                   course_file::CourseFile const& plan,
                                   std::vector<classroom::Student> const& students);

bool is_first(cluster::Step const& step);

// Does the work of a step before the last. False for the last, which is an ordinary run.
bool take_early_step(cluster::Step const& step, classroom::Marking& marking,
                     std::vector<classroom::Student> const& students);

}  // namespace lockstep::class_command
