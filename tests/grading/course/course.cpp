#include "course/course.hpp"

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace {

using namespace lockstep;

// The first released format, which every later release must read.
std::string const format_1 = R"(title = "A title"
order = 10
minutes = 20
presets = ["openmp", "model"]
needs = ["mpi"]
hints = ["one", "two", "three"]

[right]
ordinary = 4
edges = 2

[portable]
marks = 2

[efficient.one_pass]
marks = 2
presets = ["model"]
measures = "bytes"
at_most = 32
advice = "Do less."
)";

struct SmallCourse {
  TemporaryFolder folder;
  course::Course course{folder.path(), folder.path() / "build"};

  void add(std::string const& place, std::string const& text = format_1) const {
    write_file(folder.path() / "labs" / place / "lab.toml", text);
  }

  course::Lab with(std::string const& before, std::string const& after) const {
    add("basics/dot", std::string(format_1).replace(format_1.find(before), before.size(), after));
    return course.lab("dot");
  }
};

TEST_CASE_METHOD(SmallCourse, "A lab.toml reads whole, also with a BOM and CRLF") {
  std::string windows = "\xef\xbb\xbf";
  for (auto const letter : format_1) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  add("basics/dot", GENERATE_COPY(format_1, windows));
  auto const lab = course.lab("dot");
  CHECK(lab.title == "A title");
  CHECK(lab.uses_mpi());
  CHECK(lab.max_score() == 10);
  CHECK(lab.right.at(1).name == "edges");
  CHECK(lab.efficient.at(0).at_most == 32);
}

TEST_CASE_METHOD(SmallCourse, "A broken lab.toml gets its file, line and key") {
  CHECK_THROWS_WITH(with("minutes", "minuts"),
                    ContainsSubstring(R"(dot/lab.toml:3: the key "minuts" is not known. Did you)"));
  CHECK_THROWS_WITH(with("edges = 2", "edges = \"2\""),
                    ContainsSubstring(R"(lab.toml:10: the key "right.edges" must be a number)"));
  CHECK_THROWS_WITH(with("\"openmp\"", "\"opnmp\""), ContainsSubstring(R"(mean "openmp"?)"));
  CHECK_THROWS_WITH(with("at_most = 32", ""), ContainsSubstring("efficient.one_pass.at_least"));
  CHECK_THROWS_WITH(with("order = 10", "order = 1,5"), ContainsSubstring("lab.toml:2: "));
  CHECK_THROWS_WITH(with("order", "format = 2\norder"), ContainsSubstring("a later Lockstep"));
}

TEST_CASE_METHOD(SmallCourse, "Milestones need their hints, and a scale its counts of ranks") {
  CHECK_THROWS_WITH(with("hints", "milestones = true\nhints"),
                    ContainsSubstring("three for each milestone"));
  auto const project = with("hints = [", "milestones = true\nhints = ['a', 'b', 'c', ");
  CHECK(project.milestone_of("edges") == 1);
  CHECK(project.milestone_of("parallel") == 0);

  auto const counted_on = [&](std::string const& ranks) {
    auto const table = "[scale]\nunit = 'cells'\nsize = 2e6\nsteps = 5\ncount_on = " + ranks;
    return with("[right]", table + "\n[right]").scale.value_or(course::Scale{});
  };
  CHECK(counted_on("[4, 9]").count_on[1] == 9);
  CHECK_THROWS_WITH(counted_on("[9, 4]"), ContainsSubstring("two rising counts"));
  CHECK_THROWS_WITH(counted_on("[4, '9']"), ContainsSubstring("a list of whole numbers"));
}

TEST_CASE_METHOD(SmallCourse, "No damage to a lab.toml does worse than an input error") {
  tests::Seeded random;
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    auto text = format_1;
    text.replace(random.below(text.size()), random.below(12),
                 random.mixture({"\n", "=", "-1", "1e99", "\"", "[]", "true", "#", "x"}, 2));
    add("basics/dot", text);
    try {
      auto const lab = course.lab("dot");
      CHECK(lab.max_score() >= 0);
    } catch (InputError const& error) {
      CHECK_THAT(error.what(), ContainsSubstring("lab.toml:"));
      ++refused;
    }
  }
  CHECK(refused > 100);
}

TEST_CASE_METHOD(SmallCourse, "Labs come in teaching order, by name, track or path") {
  add("gpu/teams");
  add("basics/dot");
  add("threads/scan");
  CHECK(course.labs().at(1).name == "scan");
  CHECK(course.labs({"gpu", "dot"}).at(1).name == "teams");
  CHECK(course.lab("labs/basics/dot/dot.cpp").track == "basics");
  CHECK_THROWS_WITH(course.labs({"thraeds"}), ContainsSubstring(R"(mean "threads"?)"));
  add("gpu/dot");
  CHECK_THROWS_WITH(course.labs(), ContainsSubstring("Two labs have one name"));
}

}  // namespace
