// The driver's end of its line to the judge. Rank 0 speaks and listens for all.
#pragma once

#include <string>

namespace lockstep::driver {

// Keeps standard input and output for the judge, so that nothing the student prints or reads can be
// taken for a word of the protocol. What the student prints goes to standard error.
void take_over_standard_streams();

void tell_judge(std::string const& words);  // Once every rank has got here.
std::string hear_judge();                   // Empty when the judge has finished.

}  // namespace lockstep::driver
