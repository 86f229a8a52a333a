#include <csignal>

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace {

using namespace lockstep;

Outcome shell(std::string const& line, Limits const& limits = {}) {
  return run({{"bash", "-c", line}}, limits);
}

TEST_CASE("A slip of the fingers gets the nearest name") {
  std::vector<std::string> const labs{"dot", "histogram", "scan", "scatter"};
  CHECK(nearest_name("dto", labs) == "dot");
  CHECK(nearest_name("hist", labs) == "histogram");
  CHECK(nearest_name("SCAN", labs) == "scan");
  CHECK_THROWS_WITH(require_known("lab", "scater", labs),
                    R"(There is no lab "scater". Did you mean "scatter"?)");
  CHECK_THROWS_WITH(require_known("lab", "hist", labs), ContainsSubstring("mean \"histogram\""));
  CHECK_THROWS_WITH(require_known("lab", "nosuch", labs),
                    "There is no lab \"nosuch\". Choose from:\n  dot  histogram  scan  scatter");
}

TEST_CASE("Any bytes become text that is safe to print") {
  CHECK(printable("caf\xc3\xa9\x1b[2J\xff\n") == "caf\xc3\xa9[2J\xef\xbf\xbd\n");
  tests::Seeded random;
  for (int round = 0; round < 300; ++round) {
    auto const text = printable(random.bytes(40));
    CHECK(printable(text) == text);
    CHECK(text.find_first_of(std::string("\0\r\x1b", 3)) == std::string::npos);
  }
}

TEST_CASE("A shell reads a quoted word back as it was") {
  tests::Seeded random;
  std::string line = "printf '<%s>'";
  std::string expected;
  for (int round = 0; round < 200; ++round) {
    auto const word = random.mixture({"a", " ", "'", "\"", "$HOME", "`", "\\", "*", "é", ";"}, 6);
    line += " " + shell_word(word);
    expected += "<" + word + ">";
  }
  CHECK(shell(line).out == expected);
}

TEST_CASE("Lines end the same with CRLF, and with no last newline") {
  CHECK(split_lines("a\r\n\r\nb") == std::vector<std::string>{"a", "", "b"});
}

TEST_CASE("A file that cannot be an answer is refused with the cause") {
  TemporaryFolder const folder;
  write_file(folder.path() / "a" / "b", "12345");
  CHECK(read_file(folder.path() / "a" / "b", 5) == "12345");
  CHECK_THROWS_WITH(read_file(folder.path() / "a" / "b", 4), ContainsSubstring("the limit is 4"));
  CHECK_THROWS_WITH(read_file(folder.path() / "a"), ContainsSubstring("is not a file"));
  CHECK_THROWS_AS(read_file(folder.path() / "c"), InputError);
}

TEST_CASE("Each limit is named when it stops a child") {
  CHECK(shell("exit 7").code == 7);
  CHECK(shell("kill -SEGV $$").ending == Ending::signalled);
  CHECK(shell("sleep 60", {.seconds = 0.2}).ending == Ending::time_limit);
  CHECK(shell("yes", {.output_bytes = 1 << 16}).ending == Ending::output_limit);
  CHECK(shell("tail /dev/zero", {.memory_bytes = 32 << 20}).ending == Ending::memory_limit);
  CHECK(shell("for i in {1..20}; do sleep 60 & done; wait", {.processes = 8}).ending ==
        Ending::process_limit);
  CHECK_THROWS_AS(run({{"/no/such/program"}}), Fault);
}

TEST_CASE("Memory that comes slowly meets the memory limit, and not the time limit", "[.full]") {
  // The pauses alone last longer than the time limit.
  std::string const trickle = "while head -c 2M /dev/zero; do sleep 0.05; done | tail";
  CHECK(shell(trickle, {.seconds = 2, .memory_bytes = 96 << 20}).ending == Ending::memory_limit);
}

TEST_CASE("A child's own children end with it") {
  auto const ending = GENERATE("exit", "wait");
  auto const outcome = shell(std::string("sleep 60 & echo $!; ") + ending, {.seconds = 0.5});
  auto const stat = shell("cat /proc/" + split_lines(outcome.out).at(0) + "/stat").out;
  CHECK((stat.empty() || stat.find(") Z ") != std::string::npos));
}

TEST_CASE("Every job runs once, and an exception reaches the caller") {
  std::vector<int> visits(100);
  for_each_job(visits.size(), 3, [&](std::size_t i) { ++visits[i]; });
  CHECK(visits == std::vector<int>(100, 1));
  CHECK_THROWS_AS(for_each_job(9, 3, [](std::size_t) { throw Fault("no"); }), Fault);
}

}  // namespace
