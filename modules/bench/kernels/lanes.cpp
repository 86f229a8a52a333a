// lanes: that lab's solution against its scalar starter, on one core and on data in cache.
#include "lanes.hpp"

#include <algorithm>

#include "harness/comparison.hpp"

using HostFloats = Kokkos::View<float const*, Kokkos::HostSpace>;

// The starter defines the same function as the solution, so it gets a namespace of its own.
namespace starter {
namespace lab {
float squared_distance(HostFloats x, HostFloats y);
}
#include "lanes.starter"
}  // namespace starter

namespace lockstep::bench::lanes_kernel {
namespace {

// Small whole numbers keep a float sum exact in any order, as far as this length.
constexpr Index longest_exact = Index{1} << 18;

void compare_lanes(Index size) {
  Index const n = size > 0 ? std::min(size, longest_exact) : 4096;
  auto const x = allocate<float>("x", n);
  auto const y = allocate<float>("y", n);
  std::vector<float> distances((Index{1} << 23) / std::max<Index>(n, 256));
  Index exact = 0;

  auto const prepare = [&](std::uint64_t seed) {
    exact = 0;
    for (Index i = 0; i < n; ++i) {
      Index const from = whole_number(seed, 2 * i) % 5;
      Index const to = whole_number(seed, 2 * i + 1) % 5;
      x(i) = static_cast<float>(from);
      y(i) = static_cast<float>(to);
      exact += (from - to) * (from - to);
    }
    std::ranges::fill(distances, -1.0F);
  };
  // One call is too short to time. Through a volatile pointer, none of the repeats can be left out.
  auto const repeat = [&](float (*chosen)(HostFloats, HostFloats)) {
    auto* const volatile function = chosen;
    for (float& distance : distances) {
      distance = function(HostFloats(x.data(), n), HostFloats(y.data(), n));
    }
  };
  auto const is_exact = [&](float distance) { return distance == static_cast<float>(exact); };
  compare({.input = "in cache",
           .size = n,
           .roof = Roof::arithmetic_of_one_core,
           .work = 3.0 * static_cast<double>(n) * static_cast<double>(distances.size()),
           .least_ratio = 3,
           .prepare = prepare,
           .is_right = [&] { return std::ranges::all_of(distances, is_exact); },
           .ours = [&] { repeat(lab::squared_distance); },
           .peer = "scalar starter",
           .peer_settings = {{"the same flags", [&] { repeat(starter::lab::squared_distance); }}}});
}

Kernel const kernel(compare_lanes);

}  // namespace
}  // namespace lockstep::bench::lanes_kernel
