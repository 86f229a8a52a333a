#include "watch/saves.hpp"

#include <utility>

#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::watch {
namespace {

std::optional<std::string> text_of(fs::path const& path) {
  try {
    return read_file(path);
  } catch (InputError const&) {
    return {};
  } catch (fs::filesystem_error const&) {
    return {};
  }
}

}  // namespace

Saves::Saves(std::vector<fs::path> const& files) {
  for (auto const& path : files) {
    auto const text = text_of(path);
    files_.push_back({path, text, text});
  }
}

std::optional<std::size_t> Saves::look() {
  for (auto& file : files_) {
    auto const before = std::exchange(file.seen, text_of(file.path));
    if (!file.seen || file.seen != before || file.seen == file.reported) continue;
    file.reported = file.seen;
    return &file - files_.data();
  }
  return {};
}

}  // namespace lockstep::watch
