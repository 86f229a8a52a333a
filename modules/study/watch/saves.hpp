// Notices saved files by reading them. Notifications do not cross NFS or WSL2's view of Windows,
// and times of change are coarse there.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::watch {

class Saves {
 public:
  explicit Saves(std::vector<std::filesystem::path> const& files);

  // The index of a file whose new text has stayed the same for two looks. So the moments in which
  // an editor has removed it, or written half of it, pass unnoticed.
  std::optional<std::size_t> look();

 private:
  struct File {
    std::filesystem::path path;
    std::optional<std::string> reported;
    std::optional<std::string> seen;
  };
  std::vector<File> files_;
};

}  // namespace lockstep::watch
