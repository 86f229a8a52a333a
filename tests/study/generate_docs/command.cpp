#include "harness/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep {
namespace {

// A course of one lab and one week, whose generated parts are all still empty.
struct SmallCourse {
  TemporaryFolder folder;
  fs::path root = folder.path();

  SmallCourse() {
    for (auto const& [page, part] : {std::pair{"README.md", "labs"},
                                     {"docs/backends.md", "presets"},
                                     {"docs/performance.md", "results"},
                                     {"docs/syllabus.md", "syllabus"},
                                     {"slides/README.md", "sources"}}) {
      write_file(root / page, std::string("Before.\n<!-- generated: ") + part +
                                  " -->\n<!-- end generated -->\nAfter.\n");
    }
    auto const* const lab = "labs/basics/axpy/lab.toml";
    write_file(root / lab, read_file(fs::path(std::getenv("LOCKSTEP_ROOT")) / lab));
    write_file(root / "docs/syllabus.toml", "[[week]]\ntitle = 'a | b'\ncore = ['axpy']\n");
    write_file(root / "slides/sources.toml", "");
  }

  Outcome generate(bool check) const {
    Command command{{fs::path(std::getenv("LOCKSTEP_BIN")) / "generate_docs"}};
    if (check) command.arguments.emplace_back("--check");
    command.environment["LOCKSTEP_ROOT"] = root;
    return run(command);
  }
};

TEST_CASE_METHOD(SmallCourse, "A stale page fails the check, which changes nothing") {
  auto const before = read_file(root / "docs/syllabus.md");
  auto const stale = generate(true);
  CHECK(stale.code == 1);
  CHECK_THAT(stale.out, ContainsSubstring("docs/syllabus.md is out of date"));
  CHECK(read_file(root / "docs/syllabus.md") == before);

  REQUIRE(generate(false).succeeded());
  CHECK(generate(true).succeeded());
  CHECK_THAT(read_file(root / "docs/syllabus.md"),
             ContainsSubstring("| 1 | a \\| b | `axpy` | |\n<!-- end generated -->\nAfter.\n"));
  CHECK_THAT(read_file(root / "README.md"), ContainsSubstring("| [basics](labs/basics) | axpy |"));
}

TEST_CASE_METHOD(SmallCourse, "A page that lacks a marker is refused, and nothing is written") {
  write_file(root / "docs/syllabus.md",
             GENERATE("No table.\n", "<!-- generated: syllabus -->\nMy text.\n",
                      "<!-- generated: syllabus -->\nMy text.\n<!-- generated: other -->\n"
                      "<!-- end generated -->\n"));
  auto const outcome = generate(false);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("docs/syllabus.md needs the line"));
  CHECK_FALSE(fs::exists(root / "CMakePresets.json"));
}

}  // namespace
}  // namespace lockstep
