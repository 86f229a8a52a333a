#include "formats/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/html.hpp"

namespace lockstep::svg {

double Axis::at(double value) const {
  auto const scaled = [&](double number) { return logarithmic ? std::log2(number) : number; };
  double const share = (scaled(value) - scaled(least)) / (scaled(most) - scaled(least));
  return from + (to - from) * std::clamp(share, 0.0, 1.0);
}

std::string grid(Axis const& x, std::vector<Tick> const& x_ticks, Axis const& y,
                 std::vector<Tick> const& y_ticks) {
  std::string markup;
  for (auto const& [value, label] : x_ticks) {
    markup += fmt::format(R"(<path class="grid" d="M{0:.1f} {1}V{2}"/>)"
                          R"(<text x="{0:.1f}" y="{3}" text-anchor="middle">{4}</text>)",
                          x.at(value), y.from, y.to, y.from + 18, html::escaped(label));
  }
  for (auto const& [value, label] : y_ticks) {
    markup += fmt::format(R"(<path class="grid" d="M{1} {0:.1f}H{2}"/>)"
                          R"(<text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4}</text>)",
                          y.at(value), x.from, x.to, x.from - 6, html::escaped(label));
  }
  return markup;
}

std::string document(int width, int height, std::string const& title, std::string const& style,
                     std::string const& body) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\">\n<title>{2}</title>\n<style>{3}</style>\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{4}</svg>\n",
      width, height, html::escaped(title), style, body);
}

}  // namespace lockstep::svg
