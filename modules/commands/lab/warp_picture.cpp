#include "lab/warp_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace lockstep::grader {
namespace {

constexpr std::int64_t word_bytes = 4;
constexpr std::int64_t sector_words = 8;
constexpr std::int64_t banks = 32;
constexpr std::size_t warp_width = 32;
constexpr std::size_t most_rows = 6;

// The lanes from `first` to before `end` that touch each 4-byte word.
using Words = std::map<std::int64_t, std::set<std::size_t>>;

std::int64_t bytes_a_lane(SiteCounts const& site) {
  auto const found = site.counts.find("access_bytes");
  return found == site.counts.end() ? 1 : static_cast<int>(std::clamp(found->second, 1.0, 16.0));
}

Words words_of(SiteCounts const& site, std::size_t first, std::size_t end) {
  Words words;
  for (auto lane = first; lane < std::min(end, site.lanes.size()); ++lane) {
    auto const offset = site.lanes[lane];
    if (offset < 0) continue;
    auto const last =
        offset / word_bytes + (offset % word_bytes + bytes_a_lane(site) - 1) / word_bytes;
    for (auto word = offset / word_bytes; word <= last; ++word) {
      words[word].insert(lane);
    }
  }
  return words;
}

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
  auto const words = words_of(site, 0, warp_width);
  std::set<std::int64_t> sectors;
  for (auto const& [word, lanes] : words) {
    sectors.insert(word / sector_words);
  }
  std::vector<std::string> rows;
  bool shared = false;
  for (auto const sector : sectors) {
    auto& row = rows.emplace_back(fmt::format("byte {:<8}|", sector * sector_words * word_bytes));
    for (auto word = sector * sector_words; word < (sector + 1) * sector_words; ++word) {
      auto const used = words.find(word);
      bool const several = used != words.end() && used->second.size() > 1;
      row += used == words.end()
                 ? "  . "
                 : fmt::format("{:3}{}", *used->second.begin(), several ? '+' : ' ');
      shared = shared || several;
    }
    row += "|";
  }
  return fmt::format(
      "  Its costliest request. Memory moves whole sectors of 32 bytes, a row each. Every 4 bytes\n"
      "  show the lane that wants them{}, or a dot if they are moved for nothing.\n{}",
      shared ? " (+ for several)" : "", first_rows(rows, "sectors"));
}

// Banks serve 128 bytes a pass, so wider accesses are served part of a warp at a time.
std::string bank_picture(SiteCounts const& site) {
  auto const together = std::min<std::size_t>(warp_width, banks * word_bytes / bytes_a_lane(site));
  std::vector<std::string> passes;
  for (std::size_t first = 0; first < warp_width; first += together) {
    std::array<std::size_t, banks> next_pass{};
    next_pass.fill(passes.size());
    for (auto const& [word, lanes] : words_of(site, first, first + together)) {
      auto const pass = next_pass.at(word % banks)++;
      if (pass == passes.size()) passes.emplace_back(banks, '.');
      passes[pass][word % banks] = '#';
    }
  }
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    passes[pass] = fmt::format("pass {:<4}{}", pass + 1, passes[pass]);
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

}  // namespace lockstep::grader
