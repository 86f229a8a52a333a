// A study as a picture: the measurements above, and the prediction apart from them, below.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/html.hpp"
#include "formats/svg.hpp"
#include "scale/study.hpp"

namespace lockstep::scale {
namespace {

using html::escaped;
using svg::Axis;

constexpr int panel_width = 400;
constexpr int panel_height = 310;
constexpr int heading_height = 34;
constexpr double left = 56;
constexpr double right = 376;
constexpr double top = 48;
constexpr double bottom = 258;
constexpr auto style =
    "text { font: 12px sans-serif; fill: #222 } .title { font-weight: bold } "
    "path { fill: none } .grid { stroke: #e2e2e2 } .ideal { stroke: #777 } "
    "path.measured { stroke: #2563c9; stroke-width: 2 } circle.measured { fill: #2563c9 } "
    ".predicted { stroke: #b4480c; stroke-width: 2 } path.predicted { stroke-dasharray: 6 4 } "
    "circle.predicted { fill: white }";

// About six ticks: at powers of two, or else at multiples of 25%.
std::vector<svg::Tick> ticks(Axis const& axis) {
  constexpr double most_steps = 6;
  double const step = axis.logarithmic ? std::ceil(std::log2(axis.most / axis.least) / most_steps)
                                       : 0.25 * std::ceil(axis.most / 0.25 / most_steps);
  std::vector<svg::Tick> all;
  for (double value = axis.least; value <= axis.most;) {
    all.push_back(
        {value, axis.logarithmic ? fmt::format("{:g}", value) : fmt::format("{:g}%", 100 * value)});
    value = axis.logarithmic ? value * std::exp2(step) : value + step;
  }
  return all;
}

struct Dot {
  double x;
  double y;
  double ideal;
};

struct Panel {
  std::string title;
  std::string kind;  // "measured" or "predicted"
  std::string x_name;
  bool strong;
  std::vector<Dot> dots{};
};

Axis y_axis(Panel const& panel) {
  double least = 1;
  double most = panel.strong ? 2 : 1;
  for (auto const& dot : panel.dots) {
    least = std::min(least, dot.y);
    most = std::max({most, dot.y, dot.ideal});
  }
  if (!panel.strong) return {0, 0.25 * (std::floor(most / 0.25) + 1), false, bottom, top};
  return {std::exp2(std::floor(std::log2(least))), std::exp2(std::ceil(std::log2(most))), true,
          bottom, top};
}

std::string grid(Panel const& panel, Axis const& x, Axis const& y) {
  return svg::grid(x, ticks(x), y, ticks(y)) +
         fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", (left + right) / 2,
                     bottom + 34, panel.x_name);
}

std::string legend(Panel const& panel) {
  return fmt::format(R"(<text class="title" x="12" y="14">{0}</text><text x="12" y="34">{1}</text>)"
                     R"(<path class="ideal" d="M200 30h24"/><text x="229" y="34">ideal</text>)"
                     R"(<path class="{2}" d="M280 30h26"/><text x="311" y="34">{2}</text>)",
                     panel.title, panel.strong ? "speed-up over one rank" : "efficiency",
                     panel.kind);
}

std::string drawing(Panel const& panel) {
  Axis const x{1, std::max(panel.dots.back().x, 2.0), true, left, right};
  auto const y = y_axis(panel);
  std::string ideal;
  std::string curve;
  std::string circles;
  for (auto const& dot : panel.dots) {
    char const pen = curve.empty() ? 'M' : 'L';
    ideal += fmt::format("{}{:.1f} {:.1f}", pen, x.at(dot.x), y.at(dot.ideal));
    curve += fmt::format("{}{:.1f} {:.1f}", pen, x.at(dot.x), y.at(dot.y));
    circles += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="3.5"/>)", panel.kind,
                           x.at(dot.x), y.at(dot.y));
  }
  return legend(panel) + grid(panel, x, y) +
         fmt::format(R"(<path class="ideal" d="{}"/><path class="{}" d="{}"/>)", ideal, panel.kind,
                     curve) +
         circles;
}

// `ranks_a_node` is 0 for measurements, which are drawn against ranks.
std::string row_of_panels(Study const& study, Curves const& curves, int ranks_a_node) {
  bool const predicted = ranks_a_node > 0;
  std::string markup;
  for (bool const strong : {true, false}) {
    Panel panel{fmt::format("{} scaling: {}", strong ? "Strong" : "Weak",
                            predicted ? "a prediction, not a measurement" : "measured"),
                predicted ? "predicted" : "measured",
                predicted
                    ? fmt::format("nodes of {} rank{}", ranks_a_node, ranks_a_node == 1 ? "" : "s")
                    : "ranks",
                strong};
    for (auto const& point : strong ? curves.strong : curves.weak) {
      double const ranks = point.ranks;
      panel.dots.push_back({predicted ? ranks / ranks_a_node : ranks,
                            strong ? study.speedup(point) : study.efficiency(point),
                            strong ? ranks : 1});
    }
    markup += fmt::format("<g transform=\"translate({} {})\">{}</g>\n", strong ? 0 : panel_width,
                          heading_height + (predicted ? panel_height : 0), drawing(panel));
  }
  return markup;
}

}  // namespace

std::string plot_of(Study const& study) {
  auto const heading = fmt::format("{} on {}, from {:.0f} {} on one rank", study.lab, study.preset,
                                   study.measured.strong.at(0).size, study.unit);
  auto body = row_of_panels(study, study.measured, 0);
  int height = heading_height + panel_height;
  if (auto const& prediction = study.prediction) {
    body += row_of_panels(study, prediction->curves, prediction->ranks_a_node);
    height += panel_height + heading_height / 2;
    body +=
        fmt::format(R"(<text x="12" y="{}">The link: {:.3g} µs and {:.3g} GB/s, from {}</text>)",
                    height - 10, 1e6 * prediction->link.latency, prediction->link.bandwidth / 1e9,
                    escaped(prediction->link.source));
  }
  return svg::document(
      2 * panel_width, height, heading, style,
      fmt::format("<text x=\"12\" y=\"20\">{}</text>\n{}", escaped(heading), body));
}

}  // namespace lockstep::scale
