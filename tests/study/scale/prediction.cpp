#include "scale/prediction.hpp"

#include <cmath>

#include "harness/catch.hpp"
#include "harness/seeded.hpp"

namespace {

using namespace lockstep::scale;

bool is_close(double got, double expected) { return std::abs(got - expected) <= 1e-9 * expected; }

// Cubes of doubles, whose busiest rank has `faces` neighbours and joins in two reductions.
Traffic cubes(int ranks, double size, int faces) {
  return {ranks, size, faces + 2.0, 8 * faces * std::pow(size / ranks, 2.0 / 3), 2};
}

TEST_CASE("The law of traffic is found, though few ranks have fewer neighbours") {
  lockstep::tests::Seeded random;
  auto const law = fit_traffic(cubes(8, 1e4, 3), cubes(8, 4e4, 3), cubes(27, 4.1e4, 6));
  for (int round = 0; round < 100; ++round) {
    int const ranks = 27 + static_cast<int>(random.below(100'000));
    double const size = 1e5 * static_cast<double>(1 + random.below(100'000));
    CHECK(is_close(law.bytes(size, ranks), cubes(ranks, size, 6).bytes));
  }
}

TEST_CASE("Strips send as much on any number of ranks, and silence predicts silence") {
  auto const strips = fit_traffic({4, 100, 2, 160, 0}, {4, 400, 2, 320, 0}, {9, 400, 2, 320, 0});
  CHECK(is_close(strips.bytes(1e6, 1024), 16'000));
  CHECK(fit_traffic({4, 100}, {4, 400}, {9, 400}).bytes(1e6, 1024) == 0);
}

// On two hosts of four ranks, each rank gets through 1e8 cells a second.
Study worked_example() {
  Study study{"a<b", "a.cpp", "openmp", "cells", 1, 10, 2};
  study.measured = {{{1, 1e6, 0.008}, {8, 1e6, 0.002}}, {{1, 1e6, 0.008}, {8, 8e6, 0.01}}};
  study.prediction =
      predict(study.measured, 2, {2e-6, 1e10, "<a link>"}, {{16, 1e6, 5, 8000, 1}, 0.5, -0.5});
  return study;
}

TEST_CASE("A prediction is work, plus latencies, plus bytes over the bandwidth") {
  auto const study = worked_example();
  auto const curves = study.prediction.value_or(Prediction{}).curves;
  REQUIRE(curves.strong.size() == 11);
  CHECK(curves.strong.back().ranks == 4096);
  // Five messages, and eleven more levels of the reduction's tree.
  CHECK(is_close(curves.strong.back().seconds, 1e6 / 4096 / 1e8 + 16 * 2e-6 + 500 / 1e10));
  CHECK(is_close(curves.weak.back().seconds, 0.01 + 16 * 2e-6 + 32'000 / 1e10));
  CHECK(is_close(study.speedup(study.measured.strong[1]), 4));
  CHECK(is_close(study.efficiency(study.measured.weak[1]), 0.8));
}

TEST_CASE("Text and plot call a prediction one, and names stay text") {
  auto study = worked_example();
  CHECK_THAT(text_of(study), ContainsSubstring("Prediction, not a measurement"));
  CHECK_THAT(plot_of(study), ContainsSubstring("a prediction, not a measurement") &&
                                 ContainsSubstring("a&lt;b") && !ContainsSubstring("<a link>"));
  study.prediction.reset();
  study.measured.strong.resize(1);
  study.measured.weak.resize(1);
  CHECK_THAT(plot_of(study), !ContainsSubstring("a prediction") && !ContainsSubstring("nan"));
  CHECK_THAT(json_of(study, "a.svg"), ContainsSubstring(R"("prediction": null)"));
}

}  // namespace
