#include "lab/warp_picture.hpp"

#include <fmt/core.h>

#include "warp_request/warp_request.hpp"

namespace lockstep::commands {
namespace {

constexpr std::size_t most_rows = 6;

std::string first_rows(std::vector<std::string> const& rows, char const* unit) {
  auto const shown = rows.size() <= most_rows + 2 ? rows.size() : most_rows;
  std::string text;
  for (std::size_t k = 0; k < shown; ++k) {
    text += fmt::format("    {}\n", rows[k]);
  }
  return shown == rows.size()
             ? text
             : text + fmt::format("    and {} more {}\n", rows.size() - shown, unit);
}

std::string sector_picture(SiteCounts const& site) {
  std::vector<std::string> rows;
  bool shared = false;
  for (auto const& sector : warp_request::sectors(site)) {
    auto& row = rows.emplace_back(fmt::format("byte {:<8}|", sector.first_byte));
    for (auto const& lanes : sector.lanes_of_word) {
      bool const several = lanes.size() > 1;
      row += lanes.empty() ? "  . " : fmt::format("{:3}{}", *lanes.begin(), several ? '+' : ' ');
      shared = shared || several;
    }
    row += "|";
  }
  return fmt::format(
      "  Its costliest request. Memory moves whole sectors of 32 bytes, a row each. Every 4 bytes\n"
      "  show the lane that wants them{}, or a dot if they are moved for nothing.\n{}",
      shared ? " (+ for several)" : "", first_rows(rows, "sectors"));
}

std::string bank_picture(SiteCounts const& site) {
  std::vector<std::string> passes;
  for (auto const& busy : warp_request::passes(site)) {
    auto row = fmt::format("pass {:<4}", passes.size() + 1);
    for (std::size_t bank = 0; bank < busy.size(); ++bank) {
      row += busy[bank] ? '#' : '.';
    }
    passes.push_back(row);
  }
  return "  Its costliest request. Each of the 32 banks serves one word (#) a pass.\n"
         "    bank     0       8       16      24\n" +
         first_rows(passes, "passes");
}

std::string lane_picture(SiteCounts const& site) {
  std::string row;
  for (auto const lane : site.lanes) {
    row += lane < 0 ? '.' : '#';
  }
  return fmt::format(
      "  One warp there. The lanes that take another path (.) sit idle meanwhile.\n"
      "    lane     0       8       16      24\n"
      "    active   {}\n",
      row);
}

}  // namespace

std::string warp_picture(SiteCounts const& site) {
  if (site.kind == "branch") return lane_picture(site);
  return site.kind.starts_with("scratch") ? bank_picture(site) : sector_picture(site);
}

}  // namespace lockstep::commands
