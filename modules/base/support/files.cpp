#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep {

std::string read_file(fs::path const& path, std::uintmax_t max_bytes) {
  std::error_code error;
  if (!fs::exists(path, error)) {
    throw InputError(fmt::format("There is no file {}. Check the path.", display_path(path)));
  }
  if (!fs::is_regular_file(path, error)) {
    throw InputError(fmt::format("{} is not a file. Name the file itself.", display_path(path)));
  }
  auto const size = fs::file_size(path);
  if (size > max_bytes) {
    throw InputError(fmt::format("{} has {} bytes, and the limit is {}. Is it the right file?",
                                 display_path(path), size, max_bytes));
  }
  std::string bytes(size, '\0');
  std::ifstream in(path, std::ios::binary);
  if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw InputError(fmt::format("Cannot read {}: {}.", display_path(path), std::strerror(errno)));
  }
  return bytes;
}

std::string read_text(fs::path const& path, std::uintmax_t max_bytes) {
  return decode_text(read_file(path, max_bytes), display_path(path));
}

void write_file(fs::path const& path, std::string_view bytes) {
  std::error_code error;
  fs::create_directories(fs::absolute(path).parent_path(), error);
  // Not the thread's id, which a writer on another machine may have too.
  auto const draft = fmt::format("{}.{}.part", path.string(), std::random_device()());
  std::ofstream out(draft, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  if (!out || std::rename(draft.c_str(), path.c_str()) != 0) {
    auto const reason = std::strerror(errno);
    fs::remove(draft, error);
    throw Fault(fmt::format("Cannot write {}: {}.", display_path(path), reason));
  }
}

std::string display_path(fs::path const& path) {
  auto const whole = fs::absolute(path).lexically_normal();
  auto const relative = whole.lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? whole.string() : relative.string();
}

TemporaryFolder::TemporaryFolder(fs::path const& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  auto name = (fs::absolute(parent) / "lab-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    throw Fault(
        fmt::format("Cannot make a folder in {}: {}.", parent.string(), std::strerror(errno)));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

FileLock::FileLock(fs::path const& path, std::string_view waiting_message) {
  std::error_code error;
  fs::create_directories(fs::absolute(path).parent_path(), error);
  descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    throw Fault(fmt::format("Cannot open {}: {}.", path.string(), std::strerror(errno)));
  }
  try {
    // Polling keeps Ctrl-C working in threads that the signal is not delivered to.
    for (int tries = 0; flock(descriptor_, LOCK_EX | LOCK_NB) != 0; ++tries) {
      if (errno != EWOULDBLOCK) {
        throw Fault(fmt::format("Cannot lock {}: {}.", path.string(), std::strerror(errno)));
      }
      if (tries == 50 && !waiting_message.empty()) fmt::print(stderr, "{}\n", waiting_message);
      throw_if_interrupted();
      usleep(20'000);
    }
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace lockstep
