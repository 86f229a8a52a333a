// The benchmarks' published results. docs/performance.toml is the only source of those figures.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lockstep::performance {

constexpr auto records_file = "docs/performance.toml";
constexpr auto records_page = "docs/performance.md";

// Each field is the text that is shown. `verdict` is empty for a result that reaches its floor.
struct Record {
  std::string machine, kokkos, kernel, input, peer, floor, ratio, verdict, quartiles, rate,
      share_of_roof;

  bool operator==(Record const&) const = default;
};

// Empty if the course has no such file. Throws InputError if it is damaged.
std::vector<Record> read_records(std::filesystem::path const& course_root);

// The text of the page, with its tables made from these records. Throws InputError.
std::string page_with(std::filesystem::path const& course_root, std::vector<Record> const& records);

// Each fresh record replaces the one of its machine, Kokkos, kernel and input, or else is added.
// Writes the file and the page.
void save_records(std::filesystem::path const& course_root, std::vector<Record> const& fresh);

}  // namespace lockstep::performance
