// What every student of an assignment is graded on. The first run settles it, in assignment.json.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lockstep::classroom {

struct Terms {
  int seed = 0;
  std::vector<std::string> presets{};
  std::map<std::string, std::string> kokkos{};  // By preset.
  std::map<std::string, bool> timed{};          // By lab: whether its timed marks count.

  bool times(std::string const& lab) const { return timed.contains(lab) && timed.at(lab); }
};

Terms read_terms(std::filesystem::path const& file);  // Throws InputError.
void write_terms(std::filesystem::path const& file, Terms const& terms);

}  // namespace lockstep::classroom
