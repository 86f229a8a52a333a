// How the instruments inside a driver (counters, the model GPU, strict MPI) tell the judge what
// they saw. Each entry goes to the call's journal file at once, so it survives a crash. Outside a
// driver, entries go to standard error.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::journal {

// Return addresses, innermost first. The judge reports the first that lies in the student's file,
// looking through inlined calls.
using Place = std::vector<void const*>;
Place here();

// A mistake, which fails the case. "{0}" and "{1}" in the message become the file and line of
// those places, and the first place gives the finding its line.
void finding(std::string_view kind, std::string_view message,
             std::vector<Place> const& places = {});

// The instrument met something it cannot judge, so the case is not run.
void unsupported(std::string_view reason);

// Ends the process after a finding that it cannot go on from. The judge adds no crash to it.
[[noreturn]] void abandon();

// A count for the whole call, which a check reads with Reply::count(name). Repeats add up.
void count(std::string_view name, double value);

using Counts = std::map<std::string, double>;

// What one place in the code did in one kernel.
struct Site {
  std::string kind;
  Place place;
  Counts counts{};
  std::vector<std::int64_t> lanes{};  // One warp's request, a value a lane, for `lab explain`.
  std::string view{};
};

struct Kernel {
  std::string label;
  Counts counts{};
  std::vector<Site> sites{};
};
void kernel(Kernel const& launched);

// The driver calls `begin` just before each call of the student's function, and `end` after the
// fence that follows it. Register from a static initialiser.
struct Instrument {
  void (*begin)();
  void (*end)();
};
void attach(Instrument instrument);

// Whether this call is being timed. Instruments that cost time then stay off.
bool timing();

// For the driver.
void open(std::string const& path, bool timed);
void begin_instruments();
void end_instruments();
void record_stack(std::string_view why);  // Safe in a signal handler.

}  // namespace lockstep::journal
