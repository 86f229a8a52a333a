// Wrong programs that a CPU build lets through. Each returns whether its result came out right.
// The line that the model must name ends in "// here".
#pragma once

#include <map>
#include <string>

#include "harness/shorthand.hpp"

struct Mistake {
  std::string kind;
  std::string evidence;  // Part of the message.
  bool (*run)();
};

inline std::map<std::string, Mistake>& mistakes() {
  static std::map<std::string, Mistake> by_name;
  return by_name;
}

#define MISTAKE(name, kind, evidence)                                   \
  bool name();                                                          \
  static bool const name##_listed =                                     \
      mistakes().emplace(#name, Mistake{#kind, evidence, name}).second; \
  bool name()
