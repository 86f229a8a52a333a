#include "performance/records.hpp"

#include <bit>

#include "harness/catch.hpp"
#include "performance/kernel_file.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::bench {
namespace {

std::string page_with(std::string const& rows) {
  return "Before.\n\n| Machine | Kokkos | Kernel | Input | and so on |\n|---|\n" + rows +
         "\nAfter.\n";
}

Record record_of(std::string const& machine, std::string const& kernel, std::string const& ratio) {
  return {machine, "5", kernel, "even", "CUB", "1", ratio, "q", "9 GB/s", ""};
}

std::string row_of(std::string const& machine, std::string const& kernel,
                   std::string const& ratio) {
  return "| " + machine + " | 5 | `" + kernel + "` | even | CUB | 1 | " + ratio +
         " | q | 9 GB/s |  |\n";
}

TEST_CASE("A fresh record replaces its own row or joins its machine, and changes nothing else") {
  auto const page = page_with(row_of("A", "scan", "1") + row_of("B", "scan", "2"));
  CHECK(with_records(page, {}) == page);
  CHECK(with_records(page, {record_of("C", "scan", "5"), record_of("A", "sort", "4"),
                            record_of("B", "scan", "3")}) ==
        page_with(row_of("A", "scan", "1") + row_of("A", "sort", "4") + row_of("B", "scan", "3") +
                  row_of("C", "scan", "5")));
}

TEST_CASE("A page with no table, or a damaged row, is refused") {
  CHECK_THROWS_AS(records_in("Nothing.\n"), InputError);
  CHECK_THROWS_AS(records_in(page_with("| A | 5 |\n")), InputError);
}

TEST_CASE("Every published record is of a kernel that exists") {
  auto const course = course::Course::from_environment();
  Words names;
  for (auto const& kernel : kernel_files(course)) {
    names.push_back(kernel.name);
  }
  auto const records = records_in(read_file(course.root / records_page));
  CHECK_FALSE(records.empty());
  for (auto const& record : records) {
    CHECK(contains(names, record.kernel));
  }
}

TEST_CASE("A sweep has a size for each power of two, and every other one is odd") {
  auto const sizes = KernelFile{"any", ""}.sweep("openmp", 0);
  REQUIRE(sizes.size() == 21);
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    CHECK(std::bit_ceil(static_cast<std::size_t>(sizes[k])) == std::size_t{1024} << k);
    CHECK(static_cast<std::size_t>(sizes[k]) % 2 == k % 2);
  }
  CHECK(KernelFile{"any", "// Sweep: none\n"}.sweep("openmp", 0).empty());
}

TEST_CASE("A sweep stops before its slow sizes, unless it is asked for them") {
  KernelFile const kernel{"any", "// Sweep: 10 18\n// Slow on openmp: 15\n"};
  CHECK(kernel.sweep("cuda", 0).back() == 1 << 18);
  CHECK(kernel.sweep("openmp", 0).back() == 1 << 14);
  CHECK(kernel.sweep("openmp", 5000) == std::vector<std::int64_t>{1024, 45 * 45, 4096});
  CHECK(kernel.sweep("openmp", 1 << 16).back() == 1 << 16);
  CHECK(kernel.sweep("openmp", 1 << 30).back() == 1 << 18);
}

}  // namespace
}  // namespace lockstep::bench
