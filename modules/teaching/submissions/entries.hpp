// Walks a folder or an archive in the same way. Nothing is ever unpacked onto the disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace lockstep::submissions {

struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Entry {
  enum Kind { file, folder, link };  // Devices and pipes count as links.

  std::vector<std::string> parts;  // Of its path. One that starts at a root begins with "..".
  Kind kind = file;
  std::uint64_t size = 0;  // As declared.
  bool archived = false;
  std::function<std::string(std::size_t most_bytes)> read{};  // Throws Unreadable.
};

using Visit = std::function<void(Entry const&)>;

// In a folder, links are not followed, and folders that hold no answers are not entered.
// Both throw Unreadable.
void walk(std::filesystem::path const& folder_or_archive, Visit const& visit);
void walk_bytes(std::string const& archive, Visit const& visit);

// The name without .zip, .tar.gz and the like, or empty if it is no archive's.
std::string archive_stem(std::string const& name);

// The bytes of a zip file with these contents, by name. Throws Fault.
std::string zip_of(std::map<std::string, std::string> const& files);

}  // namespace lockstep::submissions
