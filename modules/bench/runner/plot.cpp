#include "runner/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/html.hpp"
#include "formats/roofline_drawing.hpp"
#include "formats/svg.hpp"
#include "runner/row_text.hpp"

namespace lockstep::bench {
namespace {

using html::escaped;
using plot::least_intensity;

constexpr int width = 760;
constexpr int line_height = 16;
constexpr auto style =
    "text { font: 12px sans-serif; fill: #222 } .grid { stroke: #ddd } "
    ".roof { fill: none; stroke: #2563c9; stroke-width: 2 } "
    ".point { fill: #b4480c; font-weight: bold }";

std::string panel(std::string const& preset, std::vector<Json> const& rows) {
  double peak = 0;
  double bandwidth = 0;
  std::vector<plot::Marker> markers;
  std::string legend;
  for (auto const& row : rows) {
    peak = std::max(peak, row.value("arithmetic_roof", 0.0) / 1e9);
    bandwidth = std::max(bandwidth, row.value("memory_roof", 0.0) / 1e9);
    double const bytes = row.at("bytes");
    double const flops = std::max(row.at("flops").get<double>(), plot::least_intensity * bytes);
    std::string const letter(1, static_cast<char>('a' + markers.size() % 26));
    markers.push_back({letter, flops / bytes, flops / row.at("seconds").get<double>() / 1e9});
    legend += fmt::format(
        R"(<text class="point" x="424" y="{0}">{1}</text><text x="440" y="{0}">{2}</text>)"
        R"(<text x="700" y="{0}" text-anchor="end">{3}</text>)"
        R"(<text x="745" y="{0}" text-anchor="end">{4}</text>)",
        24 + line_height * markers.size(), letter,
        escaped(row.value("kernel", "") + ", " + row.value("input", "")), rate_text(row),
        share_text(row));
  }
  return plot::draw_roofline(peak, bandwidth, markers) + legend +
         fmt::format(R"(<text x="110" y="14">{}: {:.1f} GB/s, and {:.0f} GFLOP/s in single )"
                     R"(precision. A kernel with no arithmetic is at the left edge.</text>)",
                     escaped(preset), bandwidth, peak);
}

}  // namespace

std::string plot(Json const& rows) {
  std::map<std::string, std::vector<Json>> timed;
  for (auto const& row : rows) {
    if (row.contains("seconds") && row.at("bytes") > 0) timed[row.at("preset")].push_back(row);
  }
  if (timed.empty()) return "";
  std::string panels;
  std::size_t height = 8;
  for (auto const& [preset, its_rows] : timed) {
    panels +=
        fmt::format("<g transform=\"translate(8 {})\">{}</g>\n", height, panel(preset, its_rows));
    height += std::max<std::size_t>(312, 40 + line_height * its_rows.size());
  }
  return svg::document(width, static_cast<int>(height), "Roofline", style, panels);
}

}  // namespace lockstep::bench
