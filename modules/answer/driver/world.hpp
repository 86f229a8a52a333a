// The ranks of a driver. There is one, unless answer/comm is linked and replaces `world` from a
// static initialiser.
#pragma once

#include <string>

namespace lockstep::driver {

struct World {
  void (*start)(int& argc, char**& argv);
  void (*stop)();
  int (*rank)();
  int (*size)();
  void (*barrier)();
  void (*broadcast)(std::string& text);  // From rank 0. The others may wait long, so they sleep.
  bool uses_mpi;
  bool (*in_strict_mpi)() = [] { return false; };  // Of this thread. Safe in a signal handler.
};

inline constinit World world{[](int&, char**&) {}, [] {}, [] { return 0; }, [] { return 1; }, [] {},
                             [](std::string&) {},  false};

}  // namespace lockstep::driver
