#include "judge/vtk.hpp"

#include <array>

#include "harness/catch.hpp"

namespace {

using lockstep::judge::vtk_bytes;

TEST_CASE("A VTK file has x fastest, big-endian doubles and vectors of three") {
  std::array const first{1.0, -2.0};
  std::array const second{0.5, 2.0};
  auto const number = [](char high, char next) {
    return std::string{high, next} + std::string(6, '\0');
  };
  auto const one = number('\x3f', '\xf0');
  auto const minus_two = number('\xc0', 0);
  auto const zero = number(0, 0);
  CHECK(vtk_bytes(1, 2, 0.5, {{"density", {first}}, {"velocity", {first, second}}}) ==
        "# vtk DataFile Version 3.0\nLockstep\nBINARY\nDATASET STRUCTURED_POINTS\n"
        "DIMENSIONS 2 1 1\nORIGIN 0.25 0.25 0\nSPACING 0.5 0.5 0.5\nPOINT_DATA 2\n"
        "SCALARS density double\nLOOKUP_TABLE default\n" +
            one + minus_two + "\nVECTORS velocity double\n" + one + number('\x3f', '\xe0') + zero +
            minus_two + number('\x40', 0) + zero + "\n");
  CHECK_THROWS(vtk_bytes(2, 2, 0.5, {{"too_short", {first}}}));
}

}  // namespace
