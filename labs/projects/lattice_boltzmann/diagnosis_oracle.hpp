// From the cells in which a fluid is wrong to the mistake that would explain them.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "fluid_oracle.hpp"
#include "judge/judge.hpp"
#include "strips_oracle.hpp"

namespace fluids {

using lockstep::judge::is_near;
using lockstep::judge::suspect;

inline bool is_near_after(int steps, double got, double expected) {
  return is_near(got, {expected, 1, 16.0 * (steps + 1)});
}

// Whether `wanted(y, x)` holds for every cell in which the two differ.
template <class Wanted>
bool differs_only(Fluid const& got, Fluid const& expected, int steps, Wanted const& wanted) {
  bool only = true;
  Strip{0, got.rows, got.columns}.for_each([&](int /*place*/, int y, int x, int q) {
    only = only && (is_near_after(steps, got.at(y, x)[q], expected.at(y, x)[q]) || wanted(y, x));
  });
  return only;
}

inline bool looks_like(Fluid const& got, Fluid const& other, int steps = 1) {
  return differs_only(got, other, steps, [](int, int) { return false; });
}

inline bool has_nan(Fluid const& fluid) { return std::isnan(mass_of(fluid)); }

inline void suspect_the_steps(Fluid const& got, Fluid const& before, Flow const& flow, int steps) {
  if (steps == 0) return;
  suspect(looks_like(got, advanced(before, flow, steps - 1), steps),
          "f is one step behind. After an odd number of steps the result is in the other lattice");
  auto const collided_first = advanced(collided(before, flow.omega), flow, steps - 1);
  suspect(looks_like(got, streamed(collided_first, flow), steps),
          "each step collides and then streams, and it should stream first");
  if (!flow.closed) return;
  suspect(looks_like(got, advanced(before, {flow.omega}, steps), steps),
          "the flow wraps round, though flow.closed asks for walls");
  suspect(looks_like(got, advanced(before, {flow.omega, true, 0}, steps), steps),
          "the walls are right, but the lid does not move");
  suspect(looks_like(got, advanced(before, {flow.omega, true, -flow.lid_speed}, steps), steps),
          "the lid moves the wrong way. In its term, q is the direction after the bounce");
}

// After one step, a wrong cell lies beside the ghost that caused it.
inline void suspect_the_edges(Fluid const& got, std::vector<Strip> const& strips,
                              Fluid const& expected, Flow const& flow) {
  auto const only = [&](auto const& wanted) { return differs_only(got, expected, 1, wanted); };
  auto const at_a_side = [&](int x) { return x == 0 || x == expected.columns - 1; };
  auto const at_an_end = [&](int y) {
    return std::ranges::any_of(strips, [&](Strip const& strip) {
      return strip.rows > 0 && (y == strip.first || y == strip.first + strip.rows - 1);
    });
  };
  if (expected.rows < 3 || expected.columns < 3) return;
  suspect(
      flow.closed && only([&](int y, int x) { return y == expected.rows - 1 && at_a_side(x); }),
      "only the top corners are wrong. All that arrives from above the top row has met the lid");
  suspect(only([&](int y, int x) { return at_an_end(y) && at_a_side(x); }),
          "only corner cells are wrong. Fill the ghost rows first, and then the ghost columns");
  suspect(
      only([&](int y, int) { return at_an_end(y); }),
      strips.size() == 1
          ? "only the bottom and top rows are wrong, so look at the ghost rows"
          : "only rows at the ends of strips are wrong. A neighbour is the nearest rank that "
            "has rows, and when both neighbours are one rank only tags tell its messages apart");
  suspect(only([&](int, int x) { return at_a_side(x); }),
          "only the first and last columns are wrong, so look at the ghost columns");
  suspect(only([&](int y, int x) { return at_an_end(y) || at_a_side(x); }),
          "only cells at the edge are wrong, so the ghost cells do not hold what those fetch");
}

}  // namespace fluids
