// The driver's end of its channel to the judge. Rank 0 sends and receives for all.
#pragma once

#include <string>

namespace lockstep::driver {

// Keeps standard input and output for the judge, so that nothing the student prints or reads can be
// taken for a word of the protocol. What the student prints goes to standard error.
void take_over_standard_streams();

void send_to_judge(std::string const& words);  // Once every rank has got here.
std::string receive_from_judge();              // Empty when the judge has finished.

}  // namespace lockstep::driver
