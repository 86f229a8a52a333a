// What students have stored, and what ./lab shows of it. earlier_release/ is from commit 6687948.
#include "progress/progress.hpp"

#include "grader/grader.hpp"
#include "harness/catch.hpp"
#include "harness/student.hpp"
#include "report/report.hpp"

namespace {

using namespace lockstep;

// A course of two labs, in which axpy was solved and dot used a header that the model GPU lacked.
struct Returning : tests::Student {
  fs::path earlier = root / "tests/commands/lab/earlier_release";
  fs::path state = home.path() / "state";

  Returning() {
    auto const course = home.path() / "course";
    for (std::string const name : {"axpy", "dot"}) {
      fs::create_directories(course / "labs/basics" / name);
      fs::copy(root / "labs/basics" / name, course / "labs/basics" / name);
      write_file(course / "labs/basics" / name / (name + ".cpp"), "// Started.\n");
    }
    fs::copy(earlier / "progress", state, fs::copy_options::recursive);
    root = course;
  }
};

TEST_CASE_METHOD(Returning, "Progress from an earlier release opens whole") {
  CHECK_THAT(lab({"list"}).out, ContainsSubstring("axpy               9/9") &&
                                    ContainsSubstring("dot                unverified"));
  CHECK_THAT(lab({}).out,
             ContainsSubstring("1 of 2  right  #?") && ContainsSubstring("Unverified"));
  CHECK_THAT(lab({"hint", "axpy"}).out, ContainsSubstring("hint 2 of 3"));
  CHECK_THAT(results_from_json(read_file(state / "results/dot.json")).at(0).unverified,
             ContainsSubstring("lacks Kokkos_Bitset.hpp"));
}

TEST_CASE_METHOD(Returning, "The report shows an unverified lab as such, and not in green") {
  fs::rename(state, root / ".lockstep");
  course::Course const course{root, build};
  CHECK_THAT(report::progress_section(course, course.labs()),
             ContainsSubstring(R"(class="pass" href="#axpy")") &&
                 ContainsSubstring("1 of 2 right") &&
                 ContainsSubstring(R"(class="started" href="#dot">dot unverified)"));
}

TEST_CASE_METHOD(Returning, "A failed experiment leaves a solved lab solved") {
  fs::rename(state, root / ".lockstep");
  course::Course const course{root, build};
  REQUIRE(course.state() == root / ".lockstep");
  progress::Progress const progress(course);
  auto const axpy = course.lab("axpy");
  auto const solved = progress.last_result(axpy).value();
  auto failed = solved;
  failed.correct = false;
  for (auto& mark : failed.marks) {
    mark.status = Status::fail;
  }
  progress.record(failed);
  progress.record(failed);
  CHECK(progress.last_result(axpy).value().score() == 0);
  CHECK(progress.best_result(axpy).value().score() == 9);
  CHECK(progress.stage(axpy) == progress::Stage::done);

  auto faster = solved;
  faster.marks.back().status = Status::pass;
  progress.record(faster);
  progress.record(solved);
  CHECK(progress.best_result(axpy).value().score() == 10);
}

TEST_CASE_METHOD(Returning, "A student sees the course's name, deadlines and weights") {
  // As in a shared install, so that nothing is built.
  fs::create_directories(home.path() / "build/tools");
  fs::create_directory_symlink(build / "tools/bin", home.path() / "build/tools/bin");
  fs::copy(build / "tools/toolchain.txt", home.path() / "build/tools");
  write_file(home.path() / "build/tools/prebuilt", "deadlines\n");
  fs::create_directory_symlink(fs::path(std::getenv("LOCKSTEP_ROOT")) / "scripts",
                               root / "scripts");
  build = home.path() / "build";

  write_file(root / "course.toml", R"(name = "Parallel programming"
time_zone = "UTC"
seed = 4711
labs.dot = { weight = 2.5, due = "2027-02-08 12:00" }
labs.axpy = { due = "2027-02-01 12:00" })");
  CHECK_THAT(lab({}).out,
             ContainsSubstring("Parallel programming\n"
                               "  Due 2027-02-01 12:00:00 +0000  axpy (weight 1)\n"
                               "  Due 2027-02-08 12:00:00 +0000  dot (weight 2.5)\n") &&
                 !ContainsSubstring("4711"));
  write_file(root / "course.toml", "nmae = 1");
  CHECK_THAT(lab({}).out, ContainsSubstring("course.toml:1") && ContainsSubstring("./lab list"));
}

TEST_CASE_METHOD(tests::Student, "A lab from an earlier release's `lab new` builds and grades",
                 "[.full]") {
  auto const folder = root / "tests/commands/lab/earlier_release";
  auto const released = course::read_lab(folder / "basics/released");
  grader::Grader const grader({root, build}, {released}, {.presets = {"openmp", "model"}});
  auto const solved = grader.check(released, grader::read_answer(folder / "solution.txt"));
  CHECK(solved.correct);
  CHECK(solved.score() == solved.max_score());
  CHECK(grader.check(released, grader::read_answer(released.starter())).score() == 0);
}

TEST_CASE_METHOD(tests::Student,
                 "No command line or environment holds the seed while an answer runs", "[.full]") {
  save(R"(}
#include <unistd.h>
#include <fstream>
static int const spy = [] {
  std::ofstream seen(")" +
       (home.path() / "seen").string() + R"(", std::ios::app);
  for (auto const id : {getpid(), getppid()}) {
    for (auto const* file : {"/cmdline", "/environ"}) {
      seen << std::ifstream("/proc/" + std::to_string(id) + file).rdbuf();
    }
  }
  return 0;
}();
namespace {)");
  course::Course const course{root, build};
  grader::Grader const grader(course, {course.lab("axpy")},
                              {.presets = {"openmp"}, .seed = 918'273'645, .only_case = "small"});
  CHECK(grader.check(course.lab("axpy"), grader::read_answer(file)).has_run());
  auto const seen = read_file(home.path() / "seen");
  CHECK(seen.find("axpy_check") != std::string::npos);
  CHECK(seen.find("918273645") == std::string::npos);
}

}  // namespace
