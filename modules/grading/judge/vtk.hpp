// Values on a grid, in the format that ParaView and other VTK programs read.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace lockstep::judge {

// Each component has one value for each point, row by row from the lowest y.
struct Quantity {
  std::string name;                                 // One word.
  std::vector<std::span<double const>> components;  // One for a scalar, or x and y for a vector.
};

// A legacy VTK file of values at the centres of square cells, whose sides are `spacing` long.
std::string vtk_bytes(std::size_t rows, std::size_t columns, double spacing,
                      std::vector<Quantity> const& quantities);

}  // namespace lockstep::judge
