// What the plots share: their axes, and the frame of an SVG file.
#pragma once

#include <string>
#include <vector>

namespace lockstep::svg {

// Lays the values from `least` to `most` between two coordinates of the picture.
struct Axis {
  double least;
  double most;
  bool logarithmic;
  double from;
  double to;

  // A value outside the axis goes to its nearer end.
  double at(double value) const;
};

struct Tick {
  double value;
  std::string label;
};

// A line of the class "grid" and a label for each tick, below the x axis and left of the y axis.
std::string grid(Axis const& x, std::vector<Tick> const& x_ticks, Axis const& y,
                 std::vector<Tick> const& y_ticks);

// A whole file with a white background. `title` is plain text, and `body` is markup.
std::string document(int width, int height, std::string const& title, std::string const& style,
                     std::string const& body);

}  // namespace lockstep::svg
