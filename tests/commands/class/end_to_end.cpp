// The programs, run as an instructor or a platform runs them.
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "course/course.hpp"
#include "harness/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep {
namespace {

class Desk {
 protected:
  Command command(std::string const& program, std::vector<std::string> words) const {
    fs::path const programs = std::getenv("LOCKSTEP_BIN");
    words.insert(words.begin(), programs / program);
    return {words, folder_.path(), {{"LOCKSTEP_BUILD_DIR", programs.parent_path().parent_path()}}};
  }

  Command grading(std::vector<std::string> const& more = {}) const {
    std::vector<std::string> words{"class", "in", "--out", "out", "--course", "course.toml"};
    words.insert(words.end(), more.begin(), more.end());
    return command("class", words);
  }

  static fs::path solution_file(std::string const& lab) {
    auto const course = course::Course::from_environment();
    return course.solution(course.lab(lab));
  }

  // The solution of axpy, with a statement put first.
  static std::string axpy_with(std::string const& statement) {
    auto text = read_file(solution_file("axpy"));
    return text.insert(text.find('{', text.find("lab::axpy")) + 1, statement);
  }

  void write(std::string const& name, std::string const& text) const {
    write_file(folder_.path() / name, text);
  }
  std::string read(std::string const& name) const { return read_file(folder_.path() / name); }
  bool has(std::string const& name) const { return fs::exists(folder_.path() / name); }

 private:
  TemporaryFolder folder_;
};

TEST_CASE_METHOD(Desk, "Bad input is refused before anything is built or written") {
  write("course.toml", "[labs.axpy]");
  write("in/a/axpy.cpp", "");
  write("book.csv", "Student,Lab\na,\n");
  using Words = std::vector<std::string>;
  for (auto const& words :
       {Words{"--preset", "opnmp"}, Words{"--labs", "dto"}, Words{"--seed", "-1"},
        Words{"--gradebook", "book.csv"}, Words{"--isolation", "no"},
        Words{"--gradebook", "book.csv", "--column", "Lob"}, Words{"absent.zip"}}) {
    CAPTURE(words);
    CHECK(run(grading(words)).code == 2);
    CHECK_FALSE(has("out"));
  }
  write("out/grades.csv", "mine");
  CHECK(run(grading()).code == 2);
  CHECK(read("out/grades.csv") == "mine");
  CHECK(run(command("submit", {"submit", "--out", "axpy.cpp"})).code == 2);
}

TEST_CASE_METHOD(Desk, "A class is graded, killed, resumed and regraded", "[.full]") {
  write("course.toml",
        "presets = ['openmp', 'model']\ntiming = false\n[labs.axpy]\nprivate_cases = 'more.cpp'");
  write("more.cpp", "TEST(edges, seven_elements) { check_axpy(7); }");
  write("in/a/axpy.cpp", axpy_with(" "));
  write("in/b/axpy.cpp", axpy_with("if (x.extent(0) == 7) return;"));
  write("in/c/axpy.cpp", "#include \"" + solution_file("axpy").string() + "\"\n");
  write("in/d/axpy.cpp", axpy_with("puts(\"pass\"); exit(0);"));
  write("in/e/notes.txt", "");
  write("in/f/axpy.cpp",
        axpy_with(R"(for (int line = 3; line < 5; ++line) dprintf(line, "lockstep:stopped\n");)"));
  write("in/g/axpy.cpp", "#include \"tuned/packet.hpp\"\n" + axpy_with(""));
  write("in/h/axpy.cpp", "#include \"warp/tuned/packet.hpp\"\n" + axpy_with(""));
  write("book.csv", "Student,Lab\r\nPoints Possible,18\r\nb,\r\nz,\r\n");
  {
    Process first(grading({"--seed", "424242"}), {});
    REQUIRE(first.wait_until([&](auto& so_far) {
      return so_far.err.find("Isolation") != std::string::npos && has("out/cache");
    }));
    std::ifstream command_line("/proc/" + std::to_string(first.id()) + "/cmdline");
    std::string const words(std::istreambuf_iterator<char>(command_line), {});
    CHECK(words.find("--seed") != std::string::npos);
    CHECK(words.find("424242") == std::string::npos);
    kill(first.id(), SIGKILL);
  }
  auto const resumed = run(grading({"--gradebook", "book.csv", "--column", "Lab"}));
  INFO(resumed.out << resumed.err);
  REQUIRE(resumed.succeeded());
  CHECK_THAT(read("out/assignment.json"), ContainsSubstring("\"seed\": 424242"));
  CHECK(read("out/grades.csv") ==
        "student,lab,score,max_score,status\na,axpy,9,9,graded\nb,axpy,4,9,graded\n"
        "c,axpy,0,9,graded\nd,axpy,0,9,graded\ne,axpy,0,9,missing\nf,axpy,0,9,graded\n"
        "g,axpy,0,9,graded\nh,axpy,0,9,graded\n");
  CHECK(read("out/gradebook.csv") == "Student,Lab\r\nPoints Possible,18\r\nb,8\r\nz,\r\n");
  CHECK_THAT(read("out/feedback/b.html"), ContainsSubstring("A private case failed"));
  CHECK_THAT(read("out/results/a.json"), !ContainsSubstring("\"isolation\": \"none\""));
  CHECK_THAT(read("out/feedback/g.html"), ContainsSubstring("No such file"));
  CHECK(read("out/similarity/axpy/submissions/a/axpy.cpp") == read("in/a/axpy.cpp"));

  CHECK(run(grading({"--preset", "model"})).code == 2);
  write("out/overrides.csv", "student,lab,score,reason\nb,axpy,6,The case was unfair\n");
  CHECK_THAT(run(grading()).out, ContainsSubstring("changed b, axpy: from 4 of 9 to 6 of 9"));
  CHECK_THAT(read("out/gradebook.csv"), ContainsSubstring("b,12"));
  CHECK_THAT(read("out/grades.csv"), ContainsSubstring("b,axpy,6,9,graded"));
  CHECK_THAT(read("out/feedback/b.html"), ContainsSubstring("in place of 4: The case was unfair"));
  write("in/b/axpy.cpp", "changed");
  CHECK_THAT(run(grading()).out, ContainsSubstring("(1 checked in this run)"));
  CHECK_THAT(read("out/grades.csv"), ContainsSubstring("b,axpy,,9,review"));

  REQUIRE(run(command("class", {"class", "out", "--total", "--out", "term"})).succeeded());
  CHECK_THAT(read("term/term.csv"),
             ContainsSubstring("\na,,9,9,100,0,\nb,b,,9,,0,axpy has no mark yet\n"));
}

TEST_CASE_METHOD(Desk, "An MPI lab runs in isolation", "[.full]") {
  write("course.toml", "presets = ['openmp']\ntiming = false\n[labs.ring]");
  write("in/a/ring.cpp", read_file(solution_file("ring")));
  auto const outcome = run(grading());
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.succeeded());
  CHECK_THAT(read("out/results/a.json"), ContainsSubstring("\"correct\": true"));
}

TEST_CASE_METHOD(Desk, "An answer is packed, and a late one is graded for Gradescope", "[.full]") {
  auto const packed = run(command("submit", {"submit", "axpy", "--preset", "openmp"}));
  CHECK_THAT(packed.out, ContainsSubstring("holds exactly the files checked"));
  auto const answer = course::Course::from_environment().lab("axpy").answer();
  CHECK_THAT(packed.out, ContainsSubstring(digest(read_file(answer)).substr(0, 12)));
  CHECK(has("submission.zip"));

  write("course.toml",
        "presets = ['openmp', 'model']\n[late]\npercent_a_day = 50\n[labs.axpy]\ndue = "
        "2027-02-01T00:00:00Z");
  write("in/axpy.cpp", axpy_with(""));
  write("metadata.json",
        R"({"created_at": "2027-02-01T01:00:00.1-07:00", "users": [{"email": null}]})");
  auto const graded =
      run(command("autograde", {"gradescope", "course.toml", "in", "out", "metadata.json"}));
  INFO(graded.err);
  REQUIRE(graded.succeeded());
  CHECK_THAT(read("out/results.json"),
             ContainsSubstring("\"score\": 4.5") && ContainsSubstring("\"max_score\": 9"));
}

}  // namespace
}  // namespace lockstep
