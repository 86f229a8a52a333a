#include "harness/catch.hpp"
#include "harness/student.hpp"
#include "runner/summary.hpp"

namespace lockstep::bench {
namespace {

Outcome bench(std::vector<std::string> words) {
  tests::Student const student;
  words.insert(words.begin(), "bench");
  auto command = student.command(words);
  command.arguments[0] = fs::path(std::getenv("LOCKSTEP_BIN")) / "bench";
  return run(command);
}

TEST_CASE("A bad command line is refused with the cause") {
  using Case = std::pair<std::vector<std::string>, std::string>;
  for (auto const& [words, cause] :
       {Case{{"trid"}, "\"triad\""}, Case{{"--swep"}, "\"--sweep\""},
        Case{{"--size", "0"}, "--size needs"}, Case{{"--size", "1e6"}, "--size needs"},
        Case{{"--ranks", "two"}, "--ranks needs"}, Case{{"--plot", "notes.md"}, ".svg"},
        Case{{"--plot", "absent/a.svg"}, "folder"}, Case{{"--record", "A"}, "one --preset"},
        Case{{"--record", "A", "--preset", "openmp", "--size", "9"}, "usual sizes"},
        Case{{"--record", "../A", "--preset", "openmp"}, "letters"}}) {
    auto const outcome = bench(words);
    CAPTURE(words, outcome.err);
    CHECK(outcome.code == 2);
    CHECK(outcome.err.find(cause) != std::string::npos);
  }
}

TEST_CASE("A kernel with no peer on the preset is not run, which is no pass") {
  auto const outcome = bench({"triad", "--preset", "model", "--json"});
  CHECK(outcome.code == 3);
  CHECK(Json::parse(outcome.out).at("results").at(0).at("status") == "not-run");
}

TEST_CASE("A copy of the course without solutions says so, and builds nothing") {
  tests::Student const student;
  auto const copy = student.home.path() / "course";
  for (auto const* name : {"modules/bench/kernels/kernels.toml", "labs/threads/scan/lab.toml"}) {
    write_file(copy / name, read_file(student.root / name));
  }
  auto command = student.command({"bench", "triad", "scan", "--preset", "openmp"});
  command.arguments[0] = fs::path(std::getenv("LOCKSTEP_BIN")) / "bench";
  command.environment["LOCKSTEP_ROOT"] = copy;
  command.environment["LOCKSTEP_BUILD_DIR"] = copy / "build";
  auto const outcome = run(command);
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.out,
             ContainsSubstring("triad on openmp: this copy of the course has no solutions") &&
                 ContainsSubstring("no solution to scan. To time yours, add --mine."));
  CHECK_FALSE(fs::exists(copy / "build"));
}

TEST_CASE("A kernel may be asked for by the name of its lab") {
  auto const outcome = bench({"radix_sort", "--preset", "model", "--json"});
  CHECK(Json::parse(outcome.out).at("results").at(0).at("kernel") == "sort");
}

}  // namespace
}  // namespace lockstep::bench
