// The picture of a roofline, for a student's report and for the benchmarks.
#pragma once

#include <string>
#include <vector>

namespace lockstep::plot {

constexpr double least_intensity = 0.01;  // FLOP/byte at the picture's left edge.

struct Marker {
  std::string symbol;
  double intensity;
  double rate;  // GFLOP/s
};

// SVG elements that fill 420 by 304, of the classes grid, roof and point. Takes GFLOP/s and GB/s.
std::string draw_roofline(double peak, double bandwidth, std::vector<Marker> const& markers);

}  // namespace lockstep::plot
