#include "performance/records.hpp"

#include <bit>
#include <set>

#include "harness/catch.hpp"
#include "performance/benchmarks.hpp"
#include "support/files.hpp"

namespace lockstep::performance {
namespace {

constexpr auto empty_page =
    "Before.\n<!-- generated: results -->\n<!-- end generated -->\nAfter.\n";

Record record_of(std::string const& machine, std::string const& kernel, std::string const& ratio) {
  return {machine, "5", kernel, "even", "CUB", "1", ratio, "fails", "q", "9 GB/s", ""};
}

TEST_CASE("A fresh record replaces its own or is added, in the file and on the page") {
  TemporaryFolder const root;
  write_file(root.path() / records_page, empty_page);
  save_records(root.path(), {record_of("A", "scan", "1"), record_of("B", "scan", "2")});
  save_records(root.path(), {record_of("A", "sort", "4"), record_of("B", "scan", "3")});
  CHECK(read_records(root.path()) == std::vector{record_of("A", "scan", "1"),
                                                 record_of("B", "scan", "3"),
                                                 record_of("A", "sort", "4")});
  CHECK_THAT(read_file(root.path() / records_page),
             Catch::Matchers::StartsWith("Before.\n") && Catch::Matchers::EndsWith("After.\n") &&
                 ContainsSubstring("| `sort` | even | CUB | 1 | 4, fails | q | 9 GB/s | |\n\n"
                                   "### B, with Kokkos 5\n") &&
                 !ContainsSubstring("2, fails"));
}

TEST_CASE("A damaged file of records is refused, and left as it is") {
  TemporaryFolder const root;
  write_file(root.path() / records_page, empty_page);
  write_file(root.path() / records_file, "[[result]]\nmachine = 'A'\n");
  CHECK_THROWS_WITH(save_records(root.path(), {}), ContainsSubstring("result.kokkos"));
  CHECK(read_file(root.path() / records_file) == "[[result]]\nmachine = 'A'\n");
}

TEST_CASE("Every benchmark has its source file, and every record has its benchmark") {
  auto const course = course::Course::from_environment();
  std::set<std::string> names;
  for (auto const& benchmark : read_benchmarks(course)) {
    names.insert(benchmark.name);
  }
  std::set<std::string> sources;
  for (auto const& entry : fs::directory_iterator(course.root / "modules/bench/kernels")) {
    if (entry.path().extension() == ".cpp") sources.insert(entry.path().stem());
  }
  CHECK(names == sources);
  auto const records = read_records(course.root);
  CHECK_FALSE(records.empty());
  for (auto const& record : records) {
    CHECK(names.contains(record.kernel));
  }
}

TEST_CASE("A mistake in kernels.toml is refused with its key") {
  using Case = std::pair<std::string, std::string>;
  auto const [line, key] =
      GENERATE(Case{"swep = []", "a.swep"}, Case{"sweep = [10]", "a.sweep"},
               Case{"sweep = [10, 70]", "a.sweep"}, Case{"links.cuda = ['x']", "a.links.cuda"},
               Case{"against = 'ranks'", "a.against"}, Case{"needs = ['mip']", "a.needs"});
  TemporaryFolder const root;
  write_file(root.path() / "modules/bench/kernels/kernels.toml",
             "[a]\npresets = ['openmp']\n" + line);
  CHECK_THROWS_WITH(read_benchmarks({root.path(), {}}), ContainsSubstring(key));
}

TEST_CASE("A sweep has a size for each power of two, and every other one is odd") {
  auto const sizes = Benchmark{"any"}.sweep("openmp", 0);
  REQUIRE(sizes.size() == 21);
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    CHECK(std::bit_ceil(static_cast<std::size_t>(sizes[k])) == std::size_t{1024} << k);
    CHECK(static_cast<std::size_t>(sizes[k]) % 2 == k % 2);
  }
  CHECK(Benchmark{.name = "any", .sweep_powers = {}}.sweep("openmp", 0).empty());
}

TEST_CASE("A sweep stops before its slow sizes, unless it is asked for them") {
  Benchmark const kernel{.name = "any", .sweep_powers = {10, 18}, .slow_from = {{"openmp", 15}}};
  CHECK(kernel.sweep("cuda", 0).back() == 1 << 18);
  CHECK(kernel.sweep("openmp", 0).back() == 1 << 14);
  CHECK(kernel.sweep("openmp", 5000) == std::vector<std::int64_t>{1024, 45 * 45, 4096});
  CHECK(kernel.sweep("openmp", 1 << 16).back() == 1 << 16);
  CHECK(kernel.sweep("openmp", 1 << 30).back() == 1 << 18);
}

}  // namespace
}  // namespace lockstep::performance
