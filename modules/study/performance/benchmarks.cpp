#include "performance/benchmarks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "presets/presets.hpp"
#include "support/text.hpp"
#include "toml/table.hpp"

namespace lockstep::performance {
namespace {

Benchmark read_benchmark(std::string const& name, TomlTable const& entry) {
  entry.allow_only({"presets", "lab", "needs", "links", "sweep", "slow_from", "against"});
  Benchmark benchmark{.name = name,
                      .presets = entry.names("presets", presets::names()),
                      .lab = entry.text("lab", ""),
                      .own_needs = entry.names("needs", {"mpi", "kernels"}),
                      .against_threads = entry.has("against")};
  if (benchmark.presets.empty()) entry.reject("presets", "must name at least one preset");
  if (entry.text("against", "threads") != "threads")
    entry.reject("against", R"(must be "threads")");
  if (entry.has("links")) {
    auto const links = entry.table("links");
    links.allow_only(benchmark.presets);
    for (auto const& preset : links.keys()) {
      benchmark.links[preset] = links.texts(preset);
    }
  }
  if (entry.has("slow_from")) {
    auto const slow_from = entry.table("slow_from");
    slow_from.allow_only(benchmark.presets);
    for (auto const& preset : slow_from.keys()) {
      benchmark.slow_from[preset] = slow_from.whole_number(preset);
    }
  }
  if (entry.has("sweep")) benchmark.sweep_powers = entry.whole_numbers("sweep");
  auto const& powers = benchmark.sweep_powers;
  if (!powers.empty() && (powers.size() != 2 || powers[0] > powers[1] || powers[1] > 32)) {
    entry.reject("sweep",
                 "must be [] or the first and last power of two, up to 32, as in [10, 26]");
  }
  return benchmark;
}

}  // namespace

std::vector<std::string> Benchmark::needs(course::Course const& course) const {
  auto all = own_needs;
  if (contains(course.lab_names(), lab)) {
    std::ranges::copy(course.lab(lab).needs, std::back_inserter(all));
  }
  return all;
}

bool Benchmark::links_to(std::string const& library, std::string const& preset) const {
  return links.contains(preset) && contains(links.at(preset), library);
}

bool Benchmark::peer_has_threads(std::string const& preset) const {
  return links_to("tbb", preset) || links_to("openblas", preset);
}

std::vector<std::int64_t> Benchmark::sweep(std::string const& preset, std::int64_t largest) const {
  if (sweep_powers.empty()) return {};
  int last = sweep_powers.back();
  if (largest == 0 && slow_from.contains(preset)) last = std::min(last, slow_from.at(preset) - 1);

  std::vector<std::int64_t> sizes;
  for (int power = sweep_powers.front(); power <= last; ++power) {
    auto const round = std::int64_t{1} << power;
    if (largest > 0 && round > largest) break;
    auto const odd_side = (static_cast<std::int64_t>(std::sqrt(round)) - 1) | 1;
    sizes.push_back(power % 2 == 0 ? round : odd_side * odd_side);
  }
  return sizes;
}

std::vector<Benchmark> read_benchmarks(course::Course const& course) {
  auto const table = TomlTable::read(course.root / "modules/bench/kernels/kernels.toml");
  std::vector<Benchmark> benchmarks;
  for (auto const& name : table.keys()) {
    benchmarks.push_back(read_benchmark(name, table.table(name)));
  }
  return benchmarks;
}

}  // namespace lockstep::performance
