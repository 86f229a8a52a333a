#include "judge/vtk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>

namespace lockstep::judge {
namespace {

void append_big_endian(std::string& bytes, double value) {
  auto const bits = std::bit_cast<std::uint64_t>(value);
  for (int shift = 56; shift >= 0; shift -= 8) {
    bytes += static_cast<char>(bits >> shift);
  }
}

void append_quantity(std::string& bytes, Quantity const& quantity, std::size_t points) {
  auto const& parts = quantity.components;
  if (parts.empty() || parts.size() > 2 ||
      std::ranges::any_of(parts, [&](auto const& part) { return part.size() != points; })) {
    throw std::logic_error(quantity.name + " needs one or two values for each point.");
  }
  bool const is_vector = parts.size() == 2;
  bytes += is_vector ? fmt::format("VECTORS {} double\n", quantity.name)
                     : fmt::format("SCALARS {} double\nLOOKUP_TABLE default\n", quantity.name);
  for (std::size_t point = 0; point < points; ++point) {
    for (auto const& part : parts) {
      append_big_endian(bytes, part[point]);
    }
    if (is_vector) append_big_endian(bytes, 0);  // VTK's vectors have three components.
  }
  bytes += '\n';
}

}  // namespace

// In binary, so that the NaN of a wrong answer can be read too.
std::string vtk_bytes(std::size_t rows, std::size_t columns, double spacing,
                      std::vector<Quantity> const& quantities) {
  auto bytes = fmt::format(
      "# vtk DataFile Version 3.0\nLockstep\nBINARY\nDATASET STRUCTURED_POINTS\n"
      "DIMENSIONS {0} {1} 1\nORIGIN {2} {2} 0\nSPACING {3} {3} {3}\nPOINT_DATA {4}\n",
      columns, rows, spacing / 2, spacing, rows * columns);
  for (auto const& quantity : quantities) {
    append_quantity(bytes, quantity, rows * columns);
  }
  return bytes;
}

}  // namespace lockstep::judge
