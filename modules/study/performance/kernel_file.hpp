// What the comments at the top of a file of kernels/ declare. CMake reads them too.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::bench {

using Words = std::vector<std::string>;

struct KernelFile {
  std::string name;
  std::string text;

  // The words of the comment "// <key>: ...".
  Words declared(std::string const& key) const;

  std::string lab() const;                          // Empty if ours is no lab's answer.
  Words needs(course::Course const& course) const;  // As in lab.toml, its lab's included.

  // Whether the peer is a library with a pool of threads of its own.
  bool peer_has_threads(std::string const& preset) const;

  // A size for each declared power of two, up to `largest`, or if that is 0 up to the slow ones. An
  // odd power gives way to an odd square near it, so that neither a length nor a matrix's side is a
  // round number.
  std::vector<std::int64_t> sweep(std::string const& preset, std::int64_t largest) const;
};

// In order of name.
std::vector<KernelFile> kernel_files(course::Course const& course);

}  // namespace lockstep::bench
