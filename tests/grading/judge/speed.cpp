#include "judge/speed.hpp"

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "judge/random.hpp"

namespace {

using namespace lockstep;
using Times = std::vector<session::Timing>;

Status verdict(Times const& answer, Times const& peer) {
  return judge::decide_speed(answer, peer, 0.5).status;
}

TEST_CASE("Speed is decided only by enough undisturbed times that agree") {
  Times const peer(4, {1.0});
  CHECK(verdict({{1.5}, {9.0}, {1.6}}, peer) == Status::pass);
  CHECK(verdict({{1.5}, {9.0}, {9.0}, {9.0}}, peer) == Status::not_run);
  CHECK(verdict(Times(3, {3.0}), peer) == Status::not_run);
  CHECK(verdict(Times(4, {3.0}), peer) == Status::fail);
  CHECK(verdict(Times(9, {3.0, true}), peer) == Status::not_run);
  CHECK(verdict(Times(4, {3.0}), Times(4, {9.0, true})) == Status::not_run);
}

TEST_CASE("Noise that spares one run of each side never reverses a verdict") {
  tests::Seeded random;
  auto const noisy = [&](double seconds) {
    Times times{{seconds}};
    for (int round = 0; round < 6; ++round) {
      times.push_back({seconds * static_cast<double>(1 + random.below(9)), random.below(3) == 0});
    }
    return times;
  };
  for (int round = 0; round < 500; ++round) {
    CHECK(verdict(noisy(1.9), noisy(1.0)) != Status::fail);
    CHECK(verdict(noisy(2.1), noisy(1.0)) != Status::pass);
  }
}

TEST_CASE("Inputs depend on the seed and the case, and keep to their range") {
  auto const first = [](std::uint64_t seed, char const* name) {
    return judge::Random(seed, name).integers<int>(200, -3, 3);
  };
  auto const values = first(17, "small");
  CHECK(values == first(17, "small"));
  CHECK(values != first(18, "small"));
  CHECK(values != first(17, "large"));
  CHECK(*std::min_element(values.begin(), values.end()) == -3);
  CHECK(*std::max_element(values.begin(), values.end()) == 3);
}

}  // namespace
