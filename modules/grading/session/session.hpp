// One running driver, seen from outside. Nothing that it says or writes is trusted.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "session/journal_reader.hpp"
#include "session/launch.hpp"
#include "session/source_lines.hpp"
#include "wire/message.hpp"
#include "wire/protocol.hpp"

namespace lockstep::session {

struct StartFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Timing {
  double seconds = 0;
  bool disturbed = false;  // Its threads had to queue for cores.
};

struct CallResult {
  std::vector<wire::Message> replies;  // One a rank, or none if the call did not finish.
  std::vector<Journal> journals;       // One a rank.
  std::vector<Finding> findings;       // Of all ranks, or why the call did not finish.
  std::string output;                  // What the student's code printed.
  Timing timing;
};

class Session {
 public:
  // `source_names` are the names that the student's file may have in the driver's debugging
  // information. Messages use the first.
  Session(Launch launch, std::vector<std::string> source_names, bool keep_sites = false);
  Session(Session const&) = delete;
  Session& operator=(Session const&) = delete;
  ~Session();

  // Starts the driver if it is not running, and throws StartFailure if it will not start.
  CallResult call(std::string const& entry, std::vector<wire::Message> const& requests,
                  wire::Mode mode);

  Launch const& launch() const { return launch_; }

 private:
  void start();
  bool wait_for(std::string const& word);
  bool time_call(Timing& timing);
  void collect_replies(CallResult& result, bool timed);
  void collect_journals(CallResult& result);
  void investigate(CallResult& result);
  std::string file(char const* role, int rank) const;

  Launch launch_;
  std::string source_name_;
  bool keep_sites_;
  SourceLines lines_;
  std::unique_ptr<Process> process_;
};

// The time to believe, given the driver's word and the judge's own clock around the same call.
double credible_seconds(double claimed, double observed);

}  // namespace lockstep::session
