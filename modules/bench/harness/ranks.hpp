// The ranks of a comparison: those of an MPI job, or one process. All of them call each function.
#pragma once

namespace lockstep::bench::ranks {

void start(int& argc, char**& argv);
void stop();

bool is_first();
int count();
int count_on_this_host();

void barrier();
double largest(double value);
double sum(double value);

}  // namespace lockstep::bench::ranks
