#include "formats/roofline_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/numbers.hpp"

namespace lockstep::plot {
namespace {

using numbers::shown;

// Powers of ten, from `first` to `last`, laid between two coordinates of the picture.
struct Axis {
  int first;
  int last;
  double from;
  double to;

  double at(double value) const {
    return from + (to - from) * std::clamp((std::log10(value) - first) / (last - first), 0.0, 1.0);
  }
};

std::string grid(Axis const& x, Axis const& y) {
  std::string svg;
  for (int power = x.first; power <= x.last; ++power) {
    auto const value = std::pow(10.0, power);
    svg += fmt::format(R"(<path class="grid" d="M{0:.1f} {1}V{2}"/>)"
                       R"(<text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
                       x.at(value), y.from, y.to, y.from + 18, shown(value));
  }
  for (int power = y.first; power <= y.last; ++power) {
    auto const value = std::pow(10.0, power);
    svg += fmt::format(R"(<path class="grid" d="M{1} {0:.1f}H{2}"/>)"
                       R"(<text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4}</text>)",
                       y.at(value), x.from, x.to, x.from - 6, shown(value));
  }
  return svg + fmt::format(R"(<text x="{}" y="{}" text-anchor="end">FLOP/byte</text>)"
                           R"(<text x="0" y="14">GFLOP/s</text>)",
                           x.to, y.from + 36);
}

int power_above(double value) { return static_cast<int>(std::log10(value) + 100) - 99; }

}  // namespace

std::string draw_roofline(double peak, double bandwidth, std::vector<Marker> const& markers) {
  auto const ridge = peak / bandwidth;
  auto right = std::max(2, power_above(ridge));
  auto top = power_above(peak);
  for (auto const& marker : markers) {
    right = std::max(right, power_above(marker.intensity));
    top = std::max(top, power_above(marker.rate));
  }
  Axis const x{-2, right, 58, 400};
  Axis const y{power_above(least_intensity * bandwidth) - 1, top, 260, 30};
  auto svg =
      grid(x, y) + fmt::format(R"(<path class="roof" d="M{} {:.1f}L{:.1f} {:.1f}H{}"/>)", x.from,
                               y.at(least_intensity * bandwidth), x.at(ridge), y.at(peak), x.to);
  for (auto const& marker : markers) {
    svg += fmt::format(R"(<text class="point" x="{:.1f}" y="{:.1f}" text-anchor="middle" )"
                       R"(dominant-baseline="central">{}</text>)",
                       x.at(marker.intensity), y.at(marker.rate), marker.symbol);
  }
  return svg;
}

}  // namespace lockstep::plot
