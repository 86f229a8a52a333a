// The `lab` of an installed package, beside a course that only says how it was started.
#include "harness/catch.hpp"
#include "publishing/bundle.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::publishing {
namespace {

TEST_CASE(
    "An installed package builds in the cache, and starts a workspace only where it is empty") {
  TemporaryFolder const home;
  write_bundle({{"my tools/bin/lab", read_file("modules/teaching/packaging/lab")},
                {"my tools/share/lockstep/lab", "#!/bin/sh\necho \"$1 in $LOCKSTEP_BUILD_DIR\"\n"},
                {"my tools/share/lockstep/.clangd", "hidden"}},
               home.path());
  fs::create_symlink(home.path() / "my tools/bin/lab", home.path() / "lab");
  auto const lab = [&](std::vector<std::string> words) {
    words.insert(words.begin(), home.path() / "lab");
    return run({words, home.path(), {{"LOCKSTEP_CACHE", "cache"}, {"LOCKSTEP_BUILD_DIR", ""}}});
  };
  CHECK(lab({"demo"}).out == "demo in cache/installed\n");
  CHECK_THAT(lab({"check"}).err, ContainsSubstring("lab init DIR"));
  REQUIRE(lab({"init", "my work"}).succeeded());
  CHECK(read_file(home.path() / "my work/.clangd") == "hidden");
  write_file(home.path() / "my work/lab", "mine");
  CHECK(lab({"init", "my work"}).code == exit_bad_input);
  CHECK(read_file(home.path() / "my work/lab") == "mine");
}

}  // namespace
}  // namespace lockstep::publishing
