// overrides.csv: what the instructor has decided by hand. No run ever rewrites it.
#pragma once

#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::classroom {

constexpr char const* overrides_header = "student,lab,score,file,submitted,reason,add,sha256\n";

struct Override {
  std::string where;  // Its file and line.
  std::string student;
  std::string lab;  // Empty: every lab.
  std::optional<double> score{};
  std::string file{};  // Which of their files is the answer, or a file in the assignment's folder.
  std::optional<std::time_t> submitted{};
  std::string reason{};  // By itself, a comment.
  std::optional<double> add{};
  bool excused = false;
  std::string sha256{};  // The start of the digest of the file that was judged, if the row says.

  std::string contents() const;  // The same wherever the row stands.
};

// A missing file has none. Throws InputError.
std::vector<Override> read_overrides(std::filesystem::path const& file,
                                     std::vector<std::string> const& known_labs,
                                     std::string const& zone);

// The rows for one student and lab, taken together.
struct Decision {
  Override merged{};
  std::vector<std::string> comments{};
  std::vector<Override> outdated{};  // They judged another file.
  std::string digest{};

  void apply(Override const& row);  // Throws InputError if two rows decide the same thing.
};

}  // namespace lockstep::classroom
