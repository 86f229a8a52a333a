// Keeps an untrusted command away from everything but the system, what it needs and one folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::sandbox {

using Paths = std::vector<std::filesystem::path>;

std::vector<std::string> const& choices();  // "bubblewrap", "user" and "none"

struct Needs {
  std::filesystem::path confine;  // The program of that name.
  Paths reads{};                  // What a command must be able to read.
  Paths secrets{};                // What it must not.
  std::string wanted{};           // One of choices(). Empty: the best that works.
  std::uint64_t disk_bytes = std::uint64_t{2} << 30;
  std::optional<std::uint64_t> seed{};  // What a command must not find on any command line.
  bool try_landlock = true;             // False acts as a kernel without it does.
};

class Sandbox {
 public:
  // Tries the real command line of each way in turn. Throws Fault, with every reason, if none
  // works.
  explicit Sandbox(Needs const& needs);

  // "bubblewrap", "unused user with Landlock", "unused user" or "none".
  std::string name() const;

  // The words to put before a command that works in `folder`, which must be new.
  std::vector<std::string> words(std::filesystem::path const& folder, Paths const& reads,
                                 bool gpu = false) const;

 private:
  struct Way {
    bool namespaces = false;
    bool own_user = false;
    bool landlock = false;
  };

  std::string obstacle(Needs const& needs) const;

  std::filesystem::path confine_;
  std::uint64_t disk_bytes_;
  Way way_;
};

}  // namespace lockstep::sandbox
