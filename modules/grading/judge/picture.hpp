// A picture of the student's own output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace lockstep::judge {

struct Pixel {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  bool wrong = false;  // Drawn in magenta, whatever its colour.
};

// Writes a PNG file and tells the student where it is. Call it before comparing, because a
// difference ends the case.
void picture(std::size_t rows, std::size_t columns,
             std::function<Pixel(std::size_t row, std::size_t column)> const& pixel_at);

}  // namespace lockstep::judge
