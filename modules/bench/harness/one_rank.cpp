#include "harness/ranks.hpp"

namespace lockstep::bench::ranks {

void start(int& /*argc*/, char**& /*argv*/) {}
void stop() {}

bool is_first() { return true; }
int count() { return 1; }
int count_on_this_host() { return 1; }

void barrier() {}
double largest(double value) { return value; }
double sum(double value) { return value; }

}  // namespace lockstep::bench::ranks
