#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "formats/html.hpp"
#include "formats/roofline_drawing.hpp"
#include "progress/progress.hpp"
#include "report/report.hpp"
#include "support/error.hpp"
#include "toml/table.hpp"

namespace lockstep::report {
namespace {

using html::escaped;

std::string chart(std::string const& preset, double peak, double bandwidth,
                  std::vector<Point> const& points) {
  constexpr std::array symbols{"○", "□", "△", "◇"};
  std::vector<plot::Marker> markers;
  std::vector<std::vector<std::string>> rows;
  for (auto const& point : points) {
    if (point.preset != preset) continue;
    auto const* symbol = symbols.at(rows.size() % symbols.size());
    auto const rate = point.intensity * point.share * bandwidth;
    markers.push_back({symbol, point.intensity, rate});
    rows.push_back(
        {fmt::format(R"(<span class="point">{}</span>&nbsp;{})", symbol, escaped(point.lab)),
         fmt::format("{:.3g}", point.intensity), fmt::format("{:.3g}", rate),
         fmt::format("{:.0f}%", 100 * point.share)});
  }
  return fmt::format(
      "<h3>{}</h3>\n<p>Memory gives {:.1f} GB/s, and single-precision arithmetic {:.0f} GFLOP/s. "
      "Left of the ridge, at {:.1f} FLOP/byte, a kernel waits for memory.</p>\n"
      "<svg viewBox=\"0 0 420 304\" role=\"img\" aria-label=\"The roofline\">{}</svg>\n{}",
      escaped(preset), bandwidth, peak, peak / bandwidth,
      plot::draw_roofline(peak, bandwidth, markers),
      rows.empty() ? "" : html::table({"Lab", "FLOP/byte", "GFLOP/s", "Of the roof"}, rows));
}

// A stored result may have either wording.
bool was_measured_on(Mark const& mark, std::string const& preset) {
  return mark.reason.find(" on " + preset + " (") != std::string::npos ||
         mark.reason.find(" on " + preset + ":") != std::string::npos;
}

}  // namespace

std::vector<Point> points_of(course::Course const& course, std::vector<course::Lab> const& labs) {
  auto const kernels = TomlTable::read(course.root / "modules/study/report/kernels.toml");
  std::vector<Point> points;
  for (auto const& lab : labs) {
    if (!kernels.has(lab.name) || progress::is_untouched(lab)) continue;
    auto const kernel = kernels.table(lab.name);
    auto const result = progress::Progress(course).last_result(lab).value_or(LabResult{});
    for (auto const& mark : result.marks) {
      if (mark.name != "bandwidth" || mark.value.value_or(0) <= 0) continue;
      for (auto const& run : result.runs) {
        if (!was_measured_on(mark, run.preset)) continue;
        points.push_back(
            {lab.name, run.preset, kernel.number("flops") / kernel.number("bytes"), *mark.value});
      }
    }
  }
  return points;
}

std::string rooflines(std::string const& ceilings, std::vector<Point> const& points) try {
  std::string markup;
  auto const machine = nlohmann::json::parse(ceilings);
  for (auto const& ceiling : machine.at("ceilings")) {
    auto const peak = ceiling.value("flops_per_second", 0.0) / 1e9;
    auto const bandwidth = ceiling.value("bytes_per_second", 0.0) / 1e9;
    if (peak <= 0 || bandwidth <= 0) continue;
    markup += chart(ceiling.at("preset"), peak, bandwidth, points);
    if (ceiling.value("disturbed", false)) {
      markup +=
          "<p>Other programs were using the cores, so this roof is too low. To measure it "
          "again: <code>./lab report --measure</code></p>\n";
    }
  }
  return markup;
} catch (nlohmann::json::exception const&) {
  throw InputError("The record of this machine's roofs is damaged. Run ./lab report --measure.");
}

}  // namespace lockstep::report
