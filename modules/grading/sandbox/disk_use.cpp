#include "sandbox/disk_use.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <set>
#include <string>
#include <utility>

#include "support/files.hpp"
#include "support/process_tree.hpp"

namespace lockstep::sandbox {

bool is_over_disk_limit(fs::path const& folder, std::uint64_t most_bytes) {
  constexpr std::size_t most_entries = 5000;
  constexpr std::uint64_t bytes_a_block = 512;
  std::uint64_t bytes = 0;
  std::set<std::pair<dev_t, ino_t>> seen;
  struct stat status {};
  auto const count = [&] {
    if (seen.emplace(status.st_dev, status.st_ino).second)
      bytes += status.st_blocks * bytes_a_block;
  };

  std::error_code error;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator walk(folder, error), end; !error && walk != end;
       walk.increment(error)) {
    if (++entries > most_entries) return true;
    if (lstat(walk->path().c_str(), &status) == 0) count();
  }
  if (error && error != std::errc::no_such_file_or_directory) return true;

  for (auto const& process : process_tree(getpid())) {
    for (fs::directory_iterator open("/proc/" + std::to_string(process.id) + "/fd", error), end;
         !error && open != end; open.increment(error)) {
      if (stat(open->path().c_str(), &status) == 0 && status.st_nlink == 0) count();
    }
  }
  return bytes > most_bytes;
}

}  // namespace lockstep::sandbox
