// The versions in zoo/, and what each needs.
#pragma once

#include <string>
#include <vector>

namespace lockstep::zoo {

struct Version {
  std::string name;
  std::string file;
  std::string preset{};  // Kokkos is built by the course's own build, and needs nothing below.
  std::vector<std::string> compilers{};  // Names on PATH, or paths. The first that is found serves.
  std::vector<std::string> flags{};
  std::string header{};  // If set, this header and the flags are tried before the file is blamed.
  std::string remedy{};  // How to get what is missing.
};

std::vector<Version> versions(bool has_nvidia_gpu, bool has_amd_gpu);

}  // namespace lockstep::zoo
