// The memory that an MPI call names with an address, a count and a datatype.
#pragma once

#include <mpi.h>

#include <cstddef>
#include <memory>
#include <vector>

#include "strict_mpi/origin.hpp"

namespace lockstep::strict_mpi {

enum class Access { read, write, update };

std::size_t bytes_of(int count, MPI_Datatype type);

class Buffer {
 public:
  Buffer(void const* data, int count, MPI_Datatype type, Access access);

  std::size_t bytes() const { return bytes_; }
  bool is_written() const { return access_ != Access::read; }
  bool conflicts_with(Buffer const& other) const;

  // Its elements, without the gaps between them.
  std::vector<char> pack() const;
  void unpack(std::vector<char> const& packed) const;

  // These tell the model GPU what MPI does, and do nothing on other presets.
  void note_use(Origin const& origin) const;
  void note_loan(Origin const& origin) const;

 private:
  struct Run {
    char* first;
    char* last;
  };
  void find_runs();

  char* data_;
  int count_;
  std::shared_ptr<MPI_Datatype> type_;
  Access access_;
  std::size_t bytes_;
  std::vector<Run> runs_;  // In order of address.
};

}  // namespace lockstep::strict_mpi
