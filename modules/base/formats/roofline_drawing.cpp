#include "formats/roofline_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/numbers.hpp"
#include "formats/svg.hpp"

namespace lockstep::plot {
namespace {

svg::Axis powers_of_ten(int first, int last, double from, double to) {
  return {std::pow(10.0, first), std::pow(10.0, last), true, from, to};
}

std::vector<svg::Tick> ticks(svg::Axis const& axis) {
  std::vector<svg::Tick> all;
  auto const last = std::lround(std::log10(axis.most));
  for (auto power = std::lround(std::log10(axis.least)); power <= last; ++power) {
    auto const value = std::pow(10.0, power);
    all.push_back({value, numbers::shown(value)});
  }
  return all;
}

std::string grid(svg::Axis const& x, svg::Axis const& y) {
  return svg::grid(x, ticks(x), y, ticks(y)) +
         fmt::format(R"(<text x="{}" y="{}" text-anchor="end">FLOP/byte</text>)"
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
  auto const x = powers_of_ten(-2, right, 58, 400);
  auto const y = powers_of_ten(power_above(least_intensity * bandwidth) - 1, top, 260, 30);
  auto markup =
      grid(x, y) + fmt::format(R"(<path class="roof" d="M{} {:.1f}L{:.1f} {:.1f}H{}"/>)", x.from,
                               y.at(least_intensity * bandwidth), x.at(ridge), y.at(peak), x.to);
  for (auto const& marker : markers) {
    markup += fmt::format(R"(<text class="point" x="{:.1f}" y="{:.1f}" text-anchor="middle" )"
                          R"(dominant-baseline="central">{}</text>)",
                          x.at(marker.intensity), y.at(marker.rate), marker.symbol);
  }
  return markup;
}

}  // namespace lockstep::plot
