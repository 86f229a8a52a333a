// Lists the mistakes, or runs the one that is named and exits with 0 if its result was right.
#include <cstdio>

#include "mistakes.hpp"

int main(int argc, char** argv) {
  if (argc == 2 && mistakes().contains(argv[1])) {
    Kokkos::ScopeGuard const kokkos;
    return mistakes().at(argv[1]).run() ? 0 : 1;
  }
  for (auto const& [name, mistake] : mistakes()) {
    std::printf("%s %s\n", name.c_str(), mistake.kind.c_str());
  }
  return argc == 1 ? 0 : 2;
}
