#include "formats/numbers.hpp"

#include "harness/catch.hpp"

namespace lockstep::numbers {
namespace {

TEST_CASE("A number is read with either decimal mark, but never guessed") {
  for (auto const* text : {"1234.5", "1234,5", "1,234.5", "1.234,50"}) {
    CHECK(unambiguous(text) == 1234.5);
  }
  CHECK(unambiguous("0,125") == 0.125);
  CHECK(unambiguous("10") == 10);
  for (auto const* text : {"1,000", "1.000", "", ".", "1.2.3", "1,2.5", "-1", "1e3", "5%", "1/2"}) {
    CAPTURE(text);
    CHECK_FALSE(unambiguous(text));
  }
}

}  // namespace
}  // namespace lockstep::numbers
