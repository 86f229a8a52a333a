// A student's day: watching, completing, and progress that lasts.
#include <csignal>

#include "harness/catch.hpp"
#include "harness/student.hpp"
#include "progress/progress.hpp"
#include "watch/saves.hpp"

namespace lockstep {
namespace {

// A course of two labs, whose grader only says what it was asked.
struct TwoLabs : tests::Student {
  course::Course course{home.path() / "course", home.path() / "build"};

  TwoLabs() {
    for (std::string const name : {"axpy", "dot"}) {
      auto const folder = course.root / "labs/basics" / name;
      write_file(folder / "lab.toml", read_file(root / "labs/basics" / name / "lab.toml"));
      write_file(folder / (name + ".starter"), "starter\n");
      write_file(folder / (name + ".cpp"), "starter\n");
    }
    write_file(course.build / "tools/bin/lab", "#!/bin/sh\necho \"asked: $*\"\n");
    fs::permissions(course.build / "tools/bin/lab", fs::perms::owner_all);
  }

  Command watching() const {
    return {{fs::path(std::getenv("LOCKSTEP_BIN")) / "watch", "watch", "--preset", "model"},
            course.root,
            {{"LOCKSTEP_ROOT", course.root},
             {"LOCKSTEP_BUILD_DIR", course.build},
             {"LOCKSTEP_STATE_DIR", home.path() / "state"}}};
  }
};

TEST_CASE("a save is noticed once it is whole, even with the same size and time") {
  TemporaryFolder const folder;
  auto const file = folder.path() / "dot.cpp";
  write_file(file, "one");
  auto const time = fs::last_write_time(file);
  watch::Saves saves({folder.path() / "absent.cpp", file});
  CHECK_FALSE(saves.look());
  fs::remove(file);
  CHECK_FALSE(saves.look());
  CHECK_FALSE(saves.look());
  write_file(file, "t");
  CHECK_FALSE(saves.look());
  write_file(file, "two");
  fs::last_write_time(file, time);
  CHECK_FALSE(saves.look());
  CHECK(saves.look() == 1U);
  CHECK_FALSE(saves.look());
}

TEST_CASE_METHOD(TwoLabs, "watch obeys keys, and checks whichever lab is saved") {
  Process watch(watching(), {.seconds = 20});
  auto const says = [&](char const* text) {
    return watch.wait_until(
        [&](auto const& so_far) { return so_far.out.find(text) != std::string::npos; });
  };
  REQUIRE(says("Watching axpy"));
  watch.send("n");
  REQUIRE(says("Watching dot"));
  watch.send("h");
  REQUIRE(says("asked: hint dot"));
  watch.send("e");
  REQUIRE(says("Running dot on the model GPU.\nasked: explain dot"));
  write_file(course.lab("axpy").answer(), "work\n");
  REQUIRE(says("asked: check axpy --preset=model"));
  CHECK(says("-- Checking axpy --"));
  watch.send("q");
  watch.wait_until([](auto const&) { return false; });
  CHECK(watch.outcome().succeeded());
}

TEST_CASE_METHOD(TwoLabs, "an interrupt during a check ends watch, and is said once") {
  write_file(course.build / "tools/bin/lab",
             "#!/bin/sh\ntrap 'echo Interrupted. >&2; exit 130' TERM\n"
             "echo checking; while :; do sleep 0.1; done\n");
  fs::permissions(course.build / "tools/bin/lab", fs::perms::owner_all);
  write_file(course.lab("axpy").answer(), "work\n");
  Process watch(watching(), {.seconds = 20});
  REQUIRE(watch.wait_until([](auto const& so_far) { return so_far.out.ends_with("checking\n"); }));
  kill(watch.id(), SIGINT);
  watch.wait_until([](auto const&) { return false; });
  CHECK(watch.outcome().code == 130);
  CHECK(watch.outcome().err == "Interrupted.\n");
}

TEST_CASE("help needs nothing built") {
  tests::Student const student;
  auto const help = [&](std::vector<std::string> words) {
    words.insert(words.begin(), student.root / "lab");
    return run({words, {}, {{"LOCKSTEP_BUILD_DIR", student.home.path() / "build"}}},
               {.seconds = 20})
        .out;
  };
  CHECK_THAT(help({"-h"}), ContainsSubstring("a graded course"));
  CHECK_THAT(help({"report", "axpy", "--help"}), ContainsSubstring("--measure"));
  CHECK_THAT(help({"calc", "banks", "--help"}), ContainsSubstring("--stride"));
  CHECK_THAT(help({"grade", "--quiz", "simt", "--help"}), ContainsSubstring("Mark quizzes."));
  CHECK_FALSE(fs::exists(student.home.path() / "build"));
}

TEST_CASE_METHOD(TwoLabs, "progress outlasts a torn record, and an update of the course") {
  root = course.root;
  auto const results = home.path() / "state/results";
  write_file(course.lab("axpy").answer(), "work\n");
  write_file(course.lab("dot").answer(), "work\n");
  LabResult result;
  result.correct = result.complete = true;
  result.runs.emplace_back().status = Status::pass;
  result.marks.push_back({"right", "all", 10, Status::pass});
  auto const record = to_json_text({result});
  write_file(results / "axpy.json", record);
  write_file(results / "axpy.json.123.part", record.substr(0, 40));
  write_file(results / "dot.json", record.substr(0, 40));
  CHECK_THAT(lab({}).out, ContainsSubstring("1 of 2  right"));

  write_file(course.lab("axpy").starter(), "a new starter\n");
  write_file(results / "withdrawn.json", record);
  write_file(results / "axpy.json", R"({"a_later_field": 1, )" + record.substr(1));
  fs::rename(course.root / "labs/basics", course.root / "labs/threads");
  CHECK_THAT(lab({}).out, ContainsSubstring("1 of 2  right"));
}

TEST_CASE("Tab completes commands, labs, flags and their values") {
  tests::Student const student;
  auto const offers = [&](std::vector<std::string> const& words) {
    auto command = student.command({});
    command.arguments = {"bash", "-c",
                         R"(source scripts/completion.bash; COMP_WORDS=(./lab "$@"); COMP_CWORD=$#
                            _lockstep_complete ./lab "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                            echo -n "${COMPREPLY[*]}")",
                         "bash"};
    command.arguments.insert(command.arguments.end(), words.begin(), words.end());
    return run(command).out;
  };
  CHECK(offers({"che"}) == "check");
  CHECK(offers({"check", "ax"}) == "axpy");
  CHECK(offers({"check", "axpy", "--no"}) == "--no-timing");
  CHECK(offers({"check", "--preset", "op"}) == "openmp");
  CHECK(offers({"quiz", "sim"}) == "simd simt");
  CHECK(offers({"calc", "ba"}) == "banks");
  CHECK(offers({"calc", "banks", "--st"}) == "--stride");
}

}  // namespace
}  // namespace lockstep
