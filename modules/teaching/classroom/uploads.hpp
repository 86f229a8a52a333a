// The history of what a student handed in: which upload is the latest, and when it arrived.
#pragma once

#include <ctime>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "classroom/record.hpp"

namespace lockstep::classroom {

using Uploads = std::vector<std::size_t>;  // Places in Record::uploads.

// Adds the submissions that the record lacks. `sources` were named before this one, on the same
// command line. Throws InputError for a download from a second platform.
void add_download(Record& record, std::string const& source,
                  std::vector<std::string> const& sources,
                  std::vector<submissions::Submission> submissions);

// Gives Moodle's uploads the times of a worksheet, which knows only each student's last change.
void add_times(Record& record, std::string const& zone,
               std::function<std::string(submissions::Submission const&)> const& time_of);

// What the record proves about when an answer was first handed in.
struct HandIn {
  std::optional<std::time_t> latest{};  // It had arrived by then.
  std::time_t earliest = 0;             // It had not arrived before then.
  bool on_time = false;                 // Canvas says so.
  bool marked_late = false;
};

// One student's uploads.
class History {
 public:
  History(Record const& record, Uploads uploads, std::string const& zone);

  struct Work {
    submissions::Choice choice{};
    std::optional<std::size_t> upload{};
    HandIn hand_in{};
  };
  using Choose = std::function<submissions::Choice(submissions::Submission const&)>;

  // The latest answer that `choose` finds, or a doubt if the record does not show which that is.
  Work latest(Choose const& choose) const;

  // False if it is later, and also if the record does not show the order.
  bool is_before(std::size_t one, std::size_t other) const;

  HandIn arrival(std::size_t upload) const;

 private:
  submissions::Submission const& at(std::size_t upload) const {
    return record_.uploads[upload].submission;
  }
  HandIn first_arrival(Uploads const& copies) const;
  std::optional<std::time_t> first_time_not_exported(std::time_t from = 0) const;

  Record const& record_;
  Uploads uploads_;
  std::string zone_;
  std::map<std::size_t, std::optional<std::time_t>> times_;
};

}  // namespace lockstep::classroom
