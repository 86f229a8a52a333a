#include <cstdlib>

#include "harness/catch.hpp"
#include "support/process.hpp"

namespace lockstep::judge {
namespace {

// Its driver never starts, so a case that is tried fails.
std::string timed_verdict_with(std::string const& kokkos) {
  return run({{std::string(std::getenv("LOCKSTEP_BIN")) + "/lookback_check",
               "--lab=labs/gpu/lookback", "--driver=/bin/false", "--preset=cuda", "--timed",
               "--kokkos=" + kokkos}})
      .out;
}

TEST_CASE("lookback is timed with every Kokkos but 4", "[.full]") {
  CHECK(timed_verdict_with("4.7.1").starts_with("not-run"));
  CHECK(timed_verdict_with("3.4.01").starts_with("fail"));
  CHECK(timed_verdict_with("5.2.2").starts_with("fail"));
}

}  // namespace
}  // namespace lockstep::judge
