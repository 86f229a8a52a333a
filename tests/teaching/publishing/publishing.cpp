#include "publishing/publishing.hpp"

#include <algorithm>

#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::publishing {
namespace {

course::Course the_course() { return course::Course::from_environment(); }

course_file::CourseFile with_secrets() {
  course_file::CourseFile syllabus;
  syllabus.tasks = {
      {.lab = the_course().lab("axpy"), .hints = false, .private_cases = "a private case"},
      {.lab = the_course().lab("dot")}};
  return syllabus;
}

std::vector<std::string> files_with(Bundle const& bundle, std::string const& part) {
  std::vector<std::string> names;
  for (auto const& [name, text] : bundle) {
    if ((name + text).find(part) != std::string::npos) names.push_back(name);
  }
  return names;
}

TEST_CASE("The students' copy has the chosen labs, and nothing withheld") {
  auto const syllabus = with_secrets();
  auto const copy = student_copy(the_course(), syllabus);
  TemporaryFolder const folder;
  write_bundle(copy, folder.path());
  course::Course const theirs{folder.path(), {}};
  CHECK(theirs.lab_names() == std::vector<std::string>{"axpy", "dot"});
  CHECK(theirs.lab("axpy").hints.empty());
  CHECK(theirs.lab("axpy").max_score() == syllabus.tasks[0].lab.max_score());
  CHECK(theirs.lab("dot").hints.size() == 3);
  CHECK_FALSE(fs::exists(folder.path() / "solutions"));
  CHECK_FALSE(copy.contains("examples/submission/axpy.cpp"));  // It is the solution.
  CHECK(copy.contains("examples/submission/dot.cpp"));
  CHECK(copy.contains("modules/answer/include/warp/warp.hpp"));
  CHECK(std::ranges::none_of(
      copy, [](auto& file) { return file.first.find("tuned") != std::string::npos; }));
}

TEST_CASE("The students' copy has every picture that its README shows") {
  auto const copy = student_copy(the_course(), with_secrets());
  auto const& readme = copy.at("README.md");
  REQUIRE(readme.find("![") != std::string::npos);
  for (auto at = readme.find("!["); at != std::string::npos; at = readme.find("![", at + 1)) {
    auto const start = readme.find("](", at) + 2;
    auto const picture = readme.substr(start, readme.find(')', start) - start);
    CAPTURE(picture);
    CHECK((copy.contains(picture) && copy.at(picture) == read_file(the_course().root / picture)));
  }
}

TEST_CASE("Private cases reach the grader's machine, and no public place") {
  auto const syllabus = with_secrets();
  using Names = std::vector<std::string>;
  auto const holders = [&](Bundle package) {
    std::erase_if(package, [](auto& file) { return file.second != "a private case"; });
    return files_with(package, "");
  };
  CHECK(holders(gradescope_package(the_course(), syllabus)) == Names{"private/axpy.cpp"});
  CHECK(holders(prairielearn_package(the_course(), syllabus, "image")) ==
        Names{"questions/lockstep/axpy/tests/private/axpy.cpp"});
  CHECK(files_with(actions_package(the_course(), syllabus), "private").empty());
}

TEST_CASE("A later handout keeps edits, and commits none of them") {
  if (find_program("git").empty()) {
    WARN("Not run: there is no git.");
    return;
  }
  TemporaryFolder const folder;
  auto const repository = folder.path() / "students";
  hand_out({{"edited", "1"}, {"untouched", "1"}, {"dropped", "1"}, {"labs/t/a/lab.toml", "1"}},
           repository);
  write_file(repository / "edited", "my work");
  Bundle const later{{"edited", "2"}, {"untouched", "2"}, {"added", "2"}};
  CHECK(hand_out(later, repository) == std::vector<std::string>{"edited"});
  CHECK(hand_out(later, repository) == std::vector<std::string>{"edited"});
  CHECK(read_file(repository / "edited") == "my work");
  CHECK(read_file(repository / "untouched") == "2");
  CHECK(run({{"git", "status", "--short"}, repository}).out == " M edited\n");
  CHECK(run({{"git", "ls-files"}, repository}).out ==
        ".handout\nadded\nedited\nlabs/t/a/lab.toml\nuntouched\n");
  CHECK(run({{"git", "rev-list", "--count", "HEAD"}, repository}).out == "2\n");
  CHECK_THROWS_AS(hand_out(later, folder.path()), InputError);
}

TEST_CASE("A new lab is whole, and replaces nothing") {
  TemporaryFolder const folder;
  auto const files = new_lab(the_course(), "basics/brand_new");
  write_bundle(files, folder.path());
  CHECK(course::Course{folder.path(), {}}.lab("brand_new").max_score() == 10);
  CHECK(files_with(files, "@").empty());
  for (auto const* name :
       {"gpu/dot", "brand_new", "../x", "basics/a/b", "basics/driver", "gpu/basics"}) {
    CHECK_THROWS_AS(new_lab(the_course(), name), InputError);
  }
}

}  // namespace
}  // namespace lockstep::publishing
