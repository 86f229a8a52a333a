#include "runner/run_kernel.hpp"

#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::bench {
namespace {

// It prints two comparisons for each size, but dies after the first of size 3.
constexpr char const* dying_kernel = R"(#!/bin/sh
for size in $(echo "$2" | tr , ' '); do
  echo "{\"asked\": $size, \"input\": \"first\"}"
  [ "$size" != 3 ] || exit 9
  echo "{\"asked\": $size, \"input\": \"second\"}"
done
)";

TEST_CASE("A program that dies keeps the sizes that it finished, and the next one gets the blame") {
  TemporaryFolder const folder;
  Program const program{.kernel = {"any"}, .preset = "cuda", .path = folder.path() / "kernel"};
  write_file(program.path, dying_kernel);
  fs::permissions(program.path, fs::perms::owner_exec, fs::perm_options::add);
  auto const finished = [&](Sizes const& sizes) {
    Sizes asked;
    for (auto const& comparison : comparisons_of(program, sizes)) {
      asked.push_back(comparison.at("asked"));
    }
    return asked;
  };
  CHECK(finished({1, 2, 4}) == Sizes{1, 1, 2, 2, 4, 4});
  CHECK(finished({1, 2, 3, 4}) == Sizes{1, 1, 2, 2});
  CHECK_THROWS_AS(finished({3, 4}), Fault);
}

TEST_CASE("A CPU gets more time for the largest sizes") {
  CHECK(time_limit("openmp", 0) == 600);
  CHECK(time_limit("openmp", 1 << 27) == 600);
  CHECK(time_limit("openmp", 1 << 30) == 4800);
  CHECK(time_limit("cuda", 1 << 30) == 600);
}

}  // namespace
}  // namespace lockstep::bench
