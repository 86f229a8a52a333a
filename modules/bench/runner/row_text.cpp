#include "runner/row_text.hpp"

#include <fmt/core.h>

namespace lockstep::bench {
namespace {

// The spaces keep a value that fills its column apart from its neighbours.
constexpr auto case_columns = "{:7} {:17} {:6} {:9} {:>10}";
constexpr auto timed_columns = " {:>6} {:>14} {:>5} {:>14} {:>4} {:>11}\n";

std::string text(Json const& row, char const* key) {
  auto const& value = row.at(key);
  return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : value.dump();
}

double number(Json const& row, char const* key) { return row.value(key, 0.0); }

std::string status_text(Json const& row) {
  return row.at("status") == "not-run" ? "not run" : text(row, "status");
}

}  // namespace

std::string rate_text(Json const& row) {
  double const rate = number(row, "rate") / 1e9;
  return fmt::format("{:.{}f} G{}/s", rate, rate < 10 ? 2 : rate < 100 ? 1 : 0, text(row, "unit"));
}

std::string share_text(Json const& row) {
  if (!row.contains("share_of_roof")) return "";
  return fmt::format("{:.0f}%", 100 * number(row, "share_of_roof"));
}

std::string quartiles_text(Json const& row) {
  if (number(row, "rounds") == 1) return "one round";
  auto const& spread = row.at("ratio_quartiles");
  return fmt::format("{:.3f} to {:.3f}", spread.at(0).get<double>(), spread.at(1).get<double>());
}

std::string describe(Json const& row) {
  auto lines =
      fmt::format("{:8} {} on {}", status_text(row), text(row, "kernel"), text(row, "preset"));
  if (row.contains("reason")) lines += ": " + text(row, "reason");
  if (row.at("ratio").is_null()) return lines + "\n";

  lines += fmt::format("\n  Input  {} elements, {}", text(row, "size"), text(row, "input"));
  if (number(row, "ranks") > 1) lines += fmt::format(", on {} ranks", text(row, "ranks"));
  lines +=
      fmt::format("\n  {:6} {:.3f} ms on Kokkos {}: {}", row.contains("mine") ? "Yours" : "Ours",
                  1e3 * number(row, "seconds"), text(row, "kokkos"), rate_text(row));
  if (row.contains("roof")) {
    lines += fmt::format(", {} of the roof of {:.1f}", share_text(row), number(row, "roof") / 1e9);
  }
  return lines +
         fmt::format("\n  Peer   {:.3f} ms, {} ({})\n", 1e3 * number(row, "peer_seconds"),
                     text(row, "peer"), text(row, "peer_setting")) +
         fmt::format("  Ratio  {:.3f}, {} {}; the floor is {}\n", number(row, "ratio"),
                     number(row, "rounds") == 1 ? "from" : "with quartiles", quartiles_text(row),
                     number(row, "least_ratio")) +
         fmt::format("  Memory {:.1f} MB extra, and the peer {:.1f}\n",
                     number(row, "extra_bytes") / 1e6, number(row, "peer_extra_bytes") / 1e6);
}

std::string brief_heading() {
  return fmt::format(case_columns, "", "Kernel", "Preset", "Input", "Size") +
         fmt::format(timed_columns, "Ratio", "Quartiles", "Floor", "Rate", "Roof", "MB (peer)");
}

std::string brief(Json const& row) {
  auto const start = fmt::format(case_columns, status_text(row), text(row, "kernel"),
                                 text(row, "preset"), text(row, "input"), text(row, "size"));
  if (row.at("ratio").is_null()) {
    return fmt::format("{}  {}\n", start, row.value("reason", "both results are right."));
  }
  return start + fmt::format(timed_columns, fmt::format("{:.3f}", number(row, "ratio")),
                             quartiles_text(row), fmt::format("{:.3g}", number(row, "least_ratio")),
                             rate_text(row), share_text(row),
                             fmt::format("{:.0f} ({:.0f})", number(row, "extra_bytes") / 1e6,
                                         number(row, "peer_extra_bytes") / 1e6));
}

}  // namespace lockstep::bench
