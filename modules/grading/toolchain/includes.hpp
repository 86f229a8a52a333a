// Keeps an answer to the public headers, whether or not a sandbox hides the other files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::toolchain {

struct IncludeRules {
  std::filesystem::path course;                // Nothing in here may be included,
  std::vector<std::filesystem::path> allowed;  // unless it is in one of these.
  std::vector<std::filesystem::path> system;   // The compiler's and the libraries' own headers.
};

struct ForbiddenInclude {
  std::filesystem::path file;
  int line = 1;  // Of the answer.
};

// The files that a compiler read, from the Makefile rule that its -MD option writes.
std::vector<std::filesystem::path> files_in_rule(std::string const& rule);

// The first of `files` that an answer with this text may not include. It was compiled in `folder`.
std::optional<ForbiddenInclude> find_forbidden_include(
    std::vector<std::filesystem::path> const& files, std::string const& answer,
    std::filesystem::path const& folder, IncludeRules const& rules);

}  // namespace lockstep::toolchain
