// Each way of isolating that this machine offers, tried on files that the test makes.
#include "sandbox/sandbox.hpp"

#include <csignal>
#include <cstdlib>
#include <optional>

#include "harness/skip.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::sandbox {
namespace {

fs::path confine() { return fs::path(std::getenv("LOCKSTEP_BIN")) / "confine"; }

TEST_CASE("A confined command has its folder, what it needs, and nothing else") {
  std::string const wanted = GENERATE("bubblewrap", "user");
  CAPTURE(wanted);
  TemporaryFolder const shown;
  TemporaryFolder const hidden;
  write_file(shown.path() / "header", "needed");
  write_file(hidden.path() / "solution", "secret");
  fs::permissions(shown.path(), static_cast<fs::perms>(0755));
  fs::permissions(shown.path() / "header", static_cast<fs::perms>(0644));
  std::optional<Sandbox> box;
  try {
    box.emplace(Needs{confine(), {shown.path()}, {}, wanted, 1 << 20});
  } catch (Fault const& fault) {
    return tests::skip(fault.what());
  }
  TemporaryFolder const folder;
  auto const prefix = box->words(folder.path(), {shown.path()});
  auto const shell = [&](std::string const& line) {
    auto words = prefix;
    words.insert(words.end(), {"bash", "-c", line, "test", shown.path(), hidden.path()});
    return run({words, folder.path(), {{"INSTRUCTORS_TOKEN", "1"}}}, {.seconds = 20});
  };

  CHECK(shell(R"(cat "$1/header" >copy)").succeeded());
  CHECK(read_file(folder.path() / "copy") == "needed");
  CHECK_FALSE(shell(R"(cat "$2/solution")").succeeded());
  CHECK_FALSE(shell(R"(echo >"$1/new" || echo >"$2/new" || echo >"$1/header")").succeeded());
  CHECK(shell("echo \"[$INSTRUCTORS_TOKEN]\"").out == "[]\n");
  CHECK(std::stoi(shell("ulimit -H -u").out) <= 2048);
  CHECK(shell("exit 7").code == 7);
  CHECK(shell("kill -SEGV $$").code == SIGSEGV);

  // It leaves nothing running, although this is in a session of its own.
  shell("setsid flock held sleep 60 & until ! flock -n held true; do sleep 0.01; done");
  CHECK(shell("flock -n held true").succeeded());

  // Two commands at once do not share their folders.
  TemporaryFolder const classmate;
  box->words(classmate.path(), {});
  write_file(classmate.path() / "answer", "theirs");
  CHECK_FALSE(shell("cat " + (classmate.path() / "answer").string()).succeeded());

  CHECK(shell("exec 3>nameless; rm nameless; head -c 2M /dev/zero >&3; sleep 15").code == SIGXFSZ);
  CHECK(shell("for f in a b c; do head -c 600K /dev/zero >$f; done; sleep 15").code == SIGXFSZ);
}

TEST_CASE("Nothing is run where a secret could be read, unless that is asked for") {
  Needs needs{confine(), {}, {"/usr/bin/env"}};
  CHECK_THROWS_WITH(Sandbox(needs), ContainsSubstring("--isolation none"));
  needs.wanted = "none";
  CHECK(Sandbox(needs).name() == "none");
  needs.wanted = "bublewrap";
  CHECK_THROWS_AS(Sandbox(needs), InputError);
}

}  // namespace
}  // namespace lockstep::sandbox
