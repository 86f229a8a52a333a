#include "runner/summary.hpp"

#include "harness/catch.hpp"
#include "runner/plot.hpp"
#include "runner/row_text.hpp"

namespace lockstep::bench {
namespace {

// Ours takes a second each round, for 50 bytes under a roof of 200 a second. The floor is 0.9.
Json comparison_for(std::vector<double> const& ratios, Json const& more = Json::object()) {
  Json comparison{{"least_ratio", 0.9}, {"work", 50}, {"roof", 200}};
  for (double const ratio : ratios) {
    comparison["nanoseconds"].push_back({1e9, 1e9 * ratio});
  }
  comparison.update(more);
  return comparison;
}

Json row_for(std::vector<double> const& ratios, Json const& more = Json::object()) {
  return summarise(comparison_for(ratios, more));
}

TEST_CASE("A ratio is the median of the peer's time over ours, whatever one round does") {
  auto const row = row_for({2, 100, 1.5, 0.125, 2.5});
  CHECK(row.at("status") == "pass");
  CHECK(row.at("ratio") == 2);
  CHECK(row.at("ratio_quartiles") == Json{1.5, 2.5});
  CHECK(row.at("share_of_roof") == 0.25);
}

TEST_CASE("One round claims no spread") {
  CHECK(quartiles_text(row_for({2})) == "one round");
  CHECK(quartiles_text(row_for({1, 2, 3, 4, 5})) == "2.000 to 4.000");
}

TEST_CASE("A value too wide for its column does not run into the next") {
  auto row = row_for({1000}, {{"work", 1e16}, {"roof", 1e13}, {"unit", "FLOP"}});
  row.update({{"kernel", "gemm"}, {"preset", "a_long_preset"}, {"input", "square"}, {"size", 64}});
  CHECK_THAT(brief(row), Catch::Matchers::Matches("pass +gemm +a_long_preset square +64 1000.000 +"
                                                  "one round +0.9 10000000 GFLOP/s 100000% .*\n"));
}

TEST_CASE("Steady times are decided by their median") {
  CHECK(row_for({0.88, 0.89, 0.91, 0.92, 0.93}).at("status") == "pass");
  CHECK(row_for({0.87, 0.88, 0.89, 0.91, 0.92}).at("status") == "fail");
}

TEST_CASE("Noisy times decide nothing, unless both quartiles are on one side of the floor") {
  CHECK(row_for({0.5, 0.7, 1.0, 1.2, 1.4}).at("status") == "not-run");
  CHECK(row_for({0.5, 0.6, 0.8, 1.2, 1.4}).at("status") == "not-run");
  CHECK(row_for({0.1, 0.2, 0.5, 0.8, 1.4}).at("status") == "fail");
}

TEST_CASE("A wrong result has no ratio, and the peer's is not held against ours") {
  auto const ours = summarise({{"wrong", "ours"}});
  CHECK(ours.at("status") == "fail");
  CHECK(ours.at("ratio").is_null());
  CHECK(summarise({{"wrong", "peer"}}).at("status") == "error");
}

TEST_CASE("Against a peer that does other work, the ratio is one of rates") {
  CHECK(row_for({2}, {{"peer_work", 200}}).at("ratio") == 0.5);
}

TEST_CASE("Extra memory may be the peer's, a tenth of the input and 16 MB") {
  auto const status_with = [](double extra) {
    return row_for({1}, {{"extra_bytes", extra}, {"peer_extra_bytes", 4e6}, {"input_bytes", 1e8}})
        .at("status");
  };
  CHECK(status_with(30e6) == "pass");
  CHECK(status_with(30.1e6) == "fail");
}

TEST_CASE("A sweep holds sizes from 2^20 up to half the floor") {
  CHECK(summarise_in_sweep(comparison_for({0.46}), 1 << 20).at("status") == "pass");
  CHECK(summarise_in_sweep(comparison_for({0.44}), 1 << 20).at("status") == "fail");
  CHECK(summarise_in_sweep(comparison_for({0.01}), (1 << 20) - 1).at("status") == "pass");
  CHECK(summarise_in_sweep({{"refused", "too large"}}, 1 << 30).at("reason") == "too large");
}

TEST_CASE("Sides that ran apart are paired round by round, and a wrong result is never forgotten") {
  Json const ours = comparison_for({0, 0}, {{"extra_bytes", 0}, {"input_bytes", 1}});
  Json peer = ours;
  peer["nanoseconds"] = {{3e9, 0}, {3e9, 0}, {3e9, 0}};
  Json comparison;
  pair_rounds(comparison, ours, peer);
  pair_rounds(comparison, ours, peer);
  CHECK(comparison.at("nanoseconds").size() == 4);
  CHECK(summarise(comparison).at("ratio") == 3);
  pair_rounds(comparison, ours, {{"wrong", "ours"}});
  pair_rounds(comparison, ours, peer);
  CHECK(comparison.at("wrong") == "peer");
}

TEST_CASE("The plot puts a kernel at its intensity and rate, and keeps its name as text") {
  Json row{{"kernel", "<k>"},   {"input", "even"}, {"preset", "openmp"},
           {"unit", "B"},       {"bytes", 1e9},    {"flops", 1e9},
           {"seconds", 1},      {"rate", 1e9},     {"arithmetic_roof", 5e10},
           {"memory_roof", 2e9}};
  auto const svg = plot(Json::array({row}));
  // Both axes run from 0.01 to 100, so 1 is at the middle of each.
  CHECK(svg.find(R"(class="point" x="229.0" y="145.0")") != std::string::npos);
  CHECK(svg.find("&lt;k&gt;") != std::string::npos);
  row.erase("seconds");
  CHECK(plot(Json::array({row})).empty());
}

}  // namespace
}  // namespace lockstep::bench
