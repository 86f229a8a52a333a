#include "warp_request/warp_request.hpp"

#include "harness/catch.hpp"
#include "harness/seeded.hpp"

namespace lockstep::warp_request {
namespace {

SiteCounts strided(int access_bytes, std::int64_t stride_bytes) {
  SiteCounts site{"load", 1, "in", {{"access_bytes", access_bytes}}, {}};
  for (int lane = 0; lane < 32; ++lane) {
    site.lanes.push_back(lane * stride_bytes);
  }
  return site;
}

TEST_CASE("The well-known patterns take their well-known passes") {
  CHECK(passes(strided(4, 0)).size() == 1);
  CHECK(passes(strided(4, 4)).size() == 1);
  CHECK(passes(strided(4, 128)).size() == 32);
  CHECK(passes(strided(4, 132)).size() == 1);
  CHECK(passes(strided(16, 16)).size() == 4);
}

TEST_CASE("The sectors show exactly the words that each lane touches") {
  tests::Seeded random;
  for (int round = 0; round < 200; ++round) {
    int const bytes = 1 << random.below(5);
    auto site = strided(bytes, 0);
    std::set<std::pair<std::int64_t, std::size_t>> expected;
    for (std::size_t lane = 0; lane < site.lanes.size(); ++lane) {
      site.lanes[lane] = random.below(4) == 0 ? -1 : static_cast<std::int64_t>(random.below(600));
      for (int byte = 0; byte < bytes && site.lanes[lane] >= 0; ++byte) {
        expected.emplace((site.lanes[lane] + byte) / 4, lane);
      }
    }
    decltype(expected) shown;
    for (auto const& sector : sectors(site)) {
      auto word = sector.first_byte / 4;
      for (auto const& lanes : sector.lanes_of_word) {
        for (auto const lane : lanes) {
          shown.emplace(word, lane);
        }
        ++word;
      }
    }
    REQUIRE(shown == expected);
  }
}

}  // namespace
}  // namespace lockstep::warp_request
