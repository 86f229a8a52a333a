// The benchmarks of modules/bench/kernels/kernels.toml. docs/benchmarks.md explains its keys.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace lockstep::performance {

struct Benchmark {
  std::string name;
  std::vector<std::string> presets{};
  std::string lab{};  // Empty if our side is not the answer to a lab.
  std::vector<std::string> own_needs{};
  std::map<std::string, std::vector<std::string>> links{};  // By preset.
  std::vector<int> sweep_powers{10, 30};                    // The first and the last, or none.
  std::map<std::string, int> slow_from{};                   // By preset.
  bool against_threads = false;

  // As in lab.toml, and including those of its lab.
  std::vector<std::string> needs(course::Course const& course) const;

  bool links_to(std::string const& library, std::string const& preset) const;

  // Whether the peer is a library with a pool of threads of its own.
  bool peer_has_threads(std::string const& preset) const;

  // A size for each power of two, up to `largest`, or if that is 0 up to the slow ones. An odd
  // power is replaced by an odd square near it, so that neither a length nor a matrix's side is a
  // round number.
  std::vector<std::int64_t> sweep(std::string const& preset, std::int64_t largest) const;
};

// In the order of the file. Throws InputError.
std::vector<Benchmark> read_benchmarks(course::Course const& course);

}  // namespace lockstep::performance
