// The student's own output, as a file that ParaView opens.
#pragma once

#include <cstddef>
#include <vector>

#include "judge/vtk.hpp"

namespace lockstep::judge {

// Writes vtk_bytes to a file beside the pictures, and tells the student where it is.
void paraview_file(std::size_t rows, std::size_t columns, double spacing,
                   std::vector<Quantity> const& quantities);

}  // namespace lockstep::judge
