// An MPI call and the code that made it, in a form that means the same on every rank.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::strict_mpi {

struct Origin {
  std::array<char, 32> call{};
  // Return addresses as offsets into the program, which each rank loads at an address of its own.
  std::array<std::uint32_t, 16> frames{};

  static Origin here(std::string_view call);
  std::string name() const { return call.data(); }
};

// A finding, built from left to right. An Origin reads as "MPI_Send at ring.cpp:12", and the first
// one gives the finding its line.
class Complaint {
 public:
  explicit Complaint(std::string kind) : kind_(std::move(kind)) {}

  Complaint& operator<<(std::string_view words);
  Complaint& operator<<(std::int64_t number);
  Complaint& operator<<(Origin const& origin);

  std::string const& kind() const { return kind_; }
  std::string const& text() const { return text_; }

  void report() const;
  [[noreturn]] void report_and_stop() const;

 private:
  std::string kind_;
  std::string text_;
  std::vector<Origin> origins_;
};

}  // namespace lockstep::strict_mpi
