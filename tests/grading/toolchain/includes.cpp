#include "toolchain/includes.hpp"

#include <random>

#include "harness/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace {

using namespace lockstep;

TEST_CASE("The files that the compiler lists are read back, whatever their names") {
  TemporaryFolder const folder;
  std::vector<std::string> const pieces{"a", " ", "#", "$", "é", "-", ":", "dir/x", "."};
  std::mt19937 random(13);
  std::vector<fs::path> files{"main.cpp"};
  std::string source;
  for (int i = 0; i < 200; ++i) {
    auto name = std::to_string(i);
    for (auto length = random() % 12; length > 0; --length) {
      name += pieces[random() % pieces.size()];
    }
    files.emplace_back(name += ".hpp");
    write_file(folder.path() / name, "");
    source += "#include \"" + name + "\"\n";
  }
  write_file(folder.path() / "main.cpp", source);
  auto const listed = run({{"c++", "-nostdinc", "-M", "main.cpp"}, folder.path()});
  REQUIRE(listed.succeeded());
  CHECK(toolchain::files_in_rule(listed.out) == files);
}

TEST_CASE("Only the public and the system's headers may be included") {
  toolchain::IncludeRules const rules{.course = "/usr/src/course",
                                      .allowed = {"/usr/src/course/modules/answer/include"},
                                      .system = {"/usr"}};
  auto const line_blamed = [&](std::string const& file, std::string const& answer = "") {
    auto const found = toolchain::find_forbidden_include({file}, answer, "/tmp/stage", rules);
    return found ? found->line : 0;
  };
  CHECK(line_blamed("dot.hpp") == 0);
  CHECK(line_blamed("/usr/include/stdio.h", "#include </usr/include/stdio.h>") == 0);
  CHECK(line_blamed("/usr/src/course/modules/answer/include/warp/warp.hpp") == 0);
  CHECK(line_blamed("/site/included_by_a_library.h") == 0);

  CHECK(line_blamed("/usr/src/course/solutions/tuned/packet.hpp") == 1);
  CHECK(line_blamed("/usr/src/course/modules/answer/include/../driver/driver.hpp") == 1);
  CHECK(line_blamed("/usr/src/course/modules/answer/include_more/a.hpp") == 1);
  CHECK(line_blamed("/home/me/helper.hpp", "\n\n#include \"/home/me/helper.hpp\"") == 3);
  CHECK(line_blamed("../helper.hpp", "\n#include \"../helper.hpp\"") == 2);
}

}  // namespace
