// Reads sparse matrices in the Matrix Market exchange format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::matrix_market {

constexpr std::size_t largest_side = 5'000'000;
constexpr std::size_t most_entries = 10'000'000;  // In the file, before any are mirrored.

// Compressed sparse rows. Within a row the columns ascend, and none comes twice.
struct Matrix {
  int width = 0;
  std::vector<int> row_begin{0};
  std::vector<int> columns;
  std::vector<double> values;

  std::size_t height() const { return row_begin.size() - 1; }
  bool operator==(Matrix const&) const = default;
};

// Mirrors a symmetric matrix, gives a pattern's entries the value 1, and adds up repeated entries.
// Anything that it cannot read is an InputError that begins "<name>:<line>: ".
Matrix parse(std::string_view text, std::string const& name);

}  // namespace lockstep::matrix_market
