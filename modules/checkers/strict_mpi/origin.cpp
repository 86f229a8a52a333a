#include "strict_mpi/origin.hpp"

#include "journal/journal.hpp"

// The linker's marks at the two ends of the program's code.
extern "C" char const __executable_start[];  // NOLINT(*-reserved-identifier,readability-*)
extern "C" char const etext[];

namespace lockstep::strict_mpi {

Origin Origin::here(std::string_view call) {
  Origin origin;
  call.copy(origin.call.data(), origin.call.size() - 1);
  std::size_t depth = 0;
  for (auto const* frame : journal::here()) {
    auto const* const address = static_cast<char const*>(frame);
    if (depth < origin.frames.size() && __executable_start < address && address < etext) {
      origin.frames[depth++] = address - __executable_start;
    }
  }
  return origin;
}

Complaint& Complaint::operator<<(std::string_view words) {
  text_ += words;
  return *this;
}

Complaint& Complaint::operator<<(std::int64_t number) { return *this << std::to_string(number); }

Complaint& Complaint::operator<<(Origin const& origin) {
  *this << origin.name() << " at {" << std::to_string(origins_.size()) << "}";
  origins_.push_back(origin);
  return *this;
}

void Complaint::report() const {
  std::vector<journal::Place> places;
  for (auto const& origin : origins_) {
    auto& place = places.emplace_back();
    for (auto const offset : origin.frames) {
      if (offset != 0) place.push_back(__executable_start + offset);
    }
  }
  journal::finding(kind_, text_, places);
}

void Complaint::report_and_stop() const {
  report();
  journal::abandon();
}

}  // namespace lockstep::strict_mpi
