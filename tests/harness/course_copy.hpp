// A copy of the course's build layer, with no labs or modules, for a test to fill and break.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::tests {

class CourseCopy {
 public:
  CourseCopy() {
    fs::create_directories(root());
    for (auto const* name : {"lab", "scripts", "cmake", "CMakeLists.txt", "CMakePresets.json"}) {
      fs::copy(fs::path(std::getenv("LOCKSTEP_ROOT")) / name, root() / name,
               fs::copy_options::recursive);
    }
    write_modules("");
  }

  // Any library that the build layer needs, and that this text does not define, is empty.
  void write_modules(std::string const& cmake) const {
    write("modules/CMakeLists.txt", cmake + R"(
        foreach(name backport comm driver judge model public_headers)
          if(NOT TARGET lockstep::${name})
            add_library(lockstep::${name} INTERFACE IMPORTED GLOBAL)
          endif()
        endforeach())");
  }

  // Every test thus also tries a path with spaces and accents.
  fs::path root() const { return folder_.path() / "cours à moi"; }

  void write(std::string const& name, std::string const& text) const {
    write_file(root() / name, text);
  }
  std::string read(std::string const& name) const { return read_file(root() / name); }
  bool has(std::string const& name) const { return fs::exists(root() / name); }

  // Puts a bash script ahead of the real program of that name.
  void mock(std::string const& name, std::string const& body) const {
    write("mocks/" + name, "#!/usr/bin/env bash\n" + body + "\n");
    fs::permissions(root() / "mocks" / name, fs::perms::owner_all);
  }

  // Runs a line of bash in the copy, with a cache and a build folder of its own.
  Outcome shell(std::string const& line) const {
    return run({.arguments = {"bash", "-c", line},
                .folder = root(),
                .environment = {{"PATH", (root() / "mocks:").string() + std::getenv("PATH")},
                                {"LOCKSTEP_CACHE", root() / "cache"},
                                {"LOCKSTEP_BUILD_DIR", ""},
                                {"LOCKSTEP_KOKKOS_SOURCE", ""},
                                {"Kokkos_ROOT", ""},
                                {"no_proxy", "127.0.0.1"}}},
               {.seconds = 120});
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace lockstep::tests
