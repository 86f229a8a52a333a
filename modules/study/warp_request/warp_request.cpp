#include "warp_request/warp_request.hpp"

#include <algorithm>
#include <map>

namespace lockstep::warp_request {
namespace {

constexpr std::size_t word_bytes = 4;

std::size_t bytes_per_lane(SiteCounts const& site) {
  auto const found = site.counts.find("access_bytes");
  if (found == site.counts.end()) return 1;
  return static_cast<std::size_t>(std::clamp(found->second, 1.0, 16.0));
}

// The lanes from `first` to before `end` that touch each word. An idle lane's offset is negative.
std::map<std::size_t, std::set<std::size_t>> lanes_by_word(SiteCounts const& site,
                                                           std::size_t first, std::size_t end) {
  std::map<std::size_t, std::set<std::size_t>> words;
  for (auto lane = first; lane < std::min(end, site.lanes.size()); ++lane) {
    if (site.lanes[lane] < 0) continue;
    auto const offset = static_cast<std::size_t>(site.lanes[lane]);
    auto const last = (offset + bytes_per_lane(site) - 1) / word_bytes;
    for (auto word = offset / word_bytes; word <= last; ++word) {
      words[word].insert(lane);
    }
  }
  return words;
}

}  // namespace

std::vector<Sector> sectors(SiteCounts const& site) {
  std::vector<Sector> all;
  for (auto const& [word, lanes] : lanes_by_word(site, 0, site.lanes.size())) {
    auto const first_byte = static_cast<std::int64_t>((word - word % sector_words) * word_bytes);
    if (all.empty() || all.back().first_byte != first_byte) all.push_back({first_byte});
    all.back().lanes_of_word.at(word % sector_words) = lanes;
  }
  return all;
}

// The banks deliver 128 bytes per pass, so wide accesses are done for part of a warp at a time.
std::vector<std::bitset<banks>> passes(SiteCounts const& site) {
  auto const together = banks * word_bytes / bytes_per_lane(site);
  std::vector<std::bitset<banks>> all;
  for (std::size_t first = 0; first < site.lanes.size(); first += together) {
    std::array<std::size_t, banks> next_pass{};
    next_pass.fill(all.size());
    for (auto const& [word, lanes] : lanes_by_word(site, first, first + together)) {
      auto const pass = next_pass.at(word % banks)++;
      if (pass == all.size()) all.emplace_back();
      all[pass].set(word % banks);
    }
  }
  return all;
}

}  // namespace lockstep::warp_request
