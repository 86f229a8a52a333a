// What one warp's memory request costs, for the pictures of `lab explain` and `lab report`.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <set>
#include <vector>

#include "results/verdicts.hpp"

namespace lockstep::warp_request {

constexpr std::size_t banks = 32;
constexpr std::size_t sector_words = 8;  // A word is 4 bytes.

struct Sector {
  std::int64_t first_byte = 0;
  std::array<std::set<std::size_t>, sector_words> lanes_of_word{};
};

// The sectors of device memory that the site's sampled request moves, in order of address.
std::vector<Sector> sectors(SiteCounts const& site);

// For a request to scratch: the banks that deliver a word in each of its passes.
std::vector<std::bitset<banks>> passes(SiteCounts const& site);

}  // namespace lockstep::warp_request
