// The frame of every command-line program.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace lockstep {

// Runs `body` on the words after the program's name, with Ctrl-C handled. An exception becomes a
// message and its exit status; given --json, also {"format": 1, "error": ...} on standard output.
int run_program(int argc, char** argv,
                std::function<int(std::vector<std::string> const&)> const& body) noexcept;

}  // namespace lockstep
