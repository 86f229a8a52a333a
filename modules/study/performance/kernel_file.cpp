#include "performance/kernel_file.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::bench {

Words KernelFile::declared(std::string const& key) const {
  auto const start = "// " + key + ":";
  for (auto const& line : split_lines(text)) {
    if (!line.starts_with(start)) continue;
    std::istringstream rest(line.substr(start.size()));
    return {std::istream_iterator<std::string>(rest), {}};
  }
  return {};
}

std::string KernelFile::lab() const { return join(declared("Lab"), " "); }

Words KernelFile::needs(course::Course const& course) const {
  auto all = declared("Needs");
  if (contains(course.lab_names(), lab())) {
    std::ranges::copy(course.lab(lab()).needs, std::back_inserter(all));
  }
  return all;
}

bool KernelFile::peer_has_threads(std::string const& preset) const {
  auto const libraries = declared("Links on " + preset);
  return contains(libraries, "tbb") || contains(libraries, "openblas");
}

std::vector<std::int64_t> KernelFile::sweep(std::string const& preset, std::int64_t largest) const {
  auto powers = declared("Sweep");
  if (powers.empty()) powers = {"10", "30"};
  if (powers[0] == "none") return {};
  auto const slow = declared("Slow on " + preset);
  int const last = largest > 0 || slow.empty() ? std::stoi(powers.at(1)) : std::stoi(slow[0]) - 1;

  std::vector<std::int64_t> sizes;
  for (int power = std::stoi(powers.at(0)); power <= last; ++power) {
    auto const round = std::int64_t{1} << power;
    if (largest > 0 && round > largest) break;
    auto const odd_side = (static_cast<std::int64_t>(std::sqrt(round)) - 1) | 1;
    sizes.push_back(power % 2 == 0 ? round : odd_side * odd_side);
  }
  return sizes;
}

std::vector<KernelFile> kernel_files(course::Course const& course) {
  std::vector<KernelFile> kernels;
  for (auto const& entry : fs::directory_iterator(course.root / "modules/bench/kernels")) {
    if (entry.path().extension() != ".cpp") continue;
    kernels.push_back({entry.path().stem(), read_file(entry)});
  }
  std::ranges::sort(kernels, {}, &KernelFile::name);
  return kernels;
}

}  // namespace lockstep::bench
