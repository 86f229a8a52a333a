// overrides.csv: what the instructor has decided by hand. No run ever rewrites it.
#pragma once

#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::classroom {

constexpr char const* overrides_header = "student,lab,score,file,submitted,reason\n";

struct Override {
  std::string where;  // Its file and line.
  std::string student;
  std::string lab;  // Empty: every lab.
  std::optional<double> score{};
  std::string file{};  // Which of their files is the answer.
  std::optional<std::time_t> submitted{};
  std::string reason{};
};

// A missing file has none. Throws InputError.
std::vector<Override> read_overrides(std::filesystem::path const& file,
                                     std::vector<std::string> const& known_labs);

}  // namespace lockstep::classroom
