// Files that survive a crash, and folders that clean up after themselves.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace lockstep {

namespace fs = std::filesystem;

// Throws InputError unless `path` is a readable regular file of at most `max_bytes`.
std::string read_file(fs::path const& path, std::uintmax_t max_bytes = std::uintmax_t{64} << 20);

// The same for a file that a person wrote. See decode_text.
std::string read_text(fs::path const& path, std::uintmax_t max_bytes = std::uintmax_t{64} << 20);

// Replaces the file in one step, creating its folder, so that no reader sees half of it.
void write_file(fs::path const& path, std::string_view bytes);

// Relative to the working folder when it lies inside it, and whole otherwise.
std::string display_path(fs::path const& path);

// A new private folder under `parent`, removed with its contents on destruction.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(fs::path const& parent = fs::temp_directory_path());
  TemporaryFolder(TemporaryFolder const&) = delete;
  TemporaryFolder& operator=(TemporaryFolder const&) = delete;
  ~TemporaryFolder();
  fs::path const& path() const { return path_; }

 private:
  fs::path path_;
};

// Waits for an flock(2) lock on `path`, which the kernel frees if its holder dies. If it has to
// wait, it first prints `waiting_message` on standard error.
class FileLock {
 public:
  explicit FileLock(fs::path const& path, std::string_view waiting_message = {});
  FileLock(FileLock const&) = delete;
  FileLock& operator=(FileLock const&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace lockstep
