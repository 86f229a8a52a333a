// The launcher on a machine that lacks packages, with mocks of apt, sudo and the user's id.
#include "harness/catch.hpp"
#include "harness/course_copy.hpp"

namespace {

using namespace lockstep;

struct BareMachine : tests::CourseCopy {
  BareMachine() {
    write("scripts/packages.txt",
          "student widget widget-tool\nstudent bash bash\nextra? gadget <gadget.h>\n");
    mock("id", "echo 1000");
    mock("dpkg", "");
    mock("sudo", R"(echo sudo >>calls; exec "$@")");
    mock("apt-get", R"(case $* in
        *--print-uris*) echo "'uri' widget.deb 41500000" ;;
        *install*) echo "$*" >>calls; echo Unpacking; cp mocks/dpkg mocks/widget-tool ;;
      esac)");
  }

  void add_grader(std::string const& body) const {
    write_modules("add_executable(lab main.cpp)");
    write("modules/main.cpp", "#include <cstdio>\nint main(int, char** words) {" + body + "}");
  }

  Outcome at_terminal(std::string const& reply) const {
    return shell("echo " + reply + " | script -qec 'scripts/install-packages student' /dev/null");
  }
};

TEST_CASE_METHOD(BareMachine, "As root the launcher installs, builds and hands over") {
  mock("id", "echo 0");
  add_grader("std::puts(words[1]); return 1;");
  auto const first = shell("./lab --json >other & ./lab 'a b'; status=$?; wait; exit $status");
  CHECK(first.code == 1);
  CHECK(first.out == "a b\n");
  CHECK(read("other") == "--json\n");
  CHECK_THAT(first.err, ContainsSubstring("missing: widget\n") && ContainsSubstring("42 MB"));
  CHECK(read("calls") ==
        "-q -oDPkg::Lock::Timeout=600 install -y --no-install-recommends widget\n");

  auto const linked = shell("ln -s \"$PWD/lab\" ../link && cd / && \"$OLDPWD/../link\" again");
  CHECK(linked.out == "again\n");
  CHECK(linked.err.empty());

  CHECK(shell("cp -a . ../moved && ../moved/lab moved").out == "moved\n");

  add_grader("#error \"a \\ b\"\n");
  auto const broken = shell("./lab --json");
  CHECK(broken.code == 3);
  CHECK(broken.out.starts_with(R"({"format": 1, "error": "The course's own code did not build)"));
  CHECK_THAT(broken.out, ContainsSubstring(R"(\"a \\ b\")"));
  CHECK(broken.out.find('\n') == broken.out.size() - 1);
}

TEST_CASE_METHOD(BareMachine, "A copy of a shared install builds and installs nothing") {
  write("shared/tools/prebuilt", "lab\n");
  write("shared/tools/bin/lab", "#!/bin/sh\necho \"$SITE_MODULE\"\n");
  write("shared/environment.sh", "export SITE_MODULE=loaded\n");
  write(".shared-install", (root() / "shared\n").string());
  CHECK(shell("chmod +x shared/tools/bin/lab && ./lab").out == "loaded\n");
  CHECK_FALSE(has("calls"));
  CHECK_FALSE(has("shared/tools/build.log"));

  auto const lacking = shell("scripts/build tools class");
  CHECK(lacking.code == 1);
  CHECK_THAT(lacking.out, ContainsSubstring("made without class"));

  auto const carried_away = shell("mv shared elsewhere && ./lab");
  CHECK_THAT(carried_away.err, ContainsSubstring("builds the course for itself"));
  CHECK_FALSE(fs::is_symlink(root() / "build/tools"));
}

TEST_CASE_METHOD(BareMachine, "With no terminal the launcher prints the command") {
  auto const outcome = shell("./lab list --json");
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err,
             ContainsSubstring("sudo apt-get install --no-install-recommends widget\n"));
  CHECK(outcome.out.starts_with(R"({"format": 1, "error": "Packages are missing)"));
  CHECK_FALSE(has("calls"));
}

TEST_CASE_METHOD(BareMachine, "At a terminal sudo is used only with consent") {
  CHECK(at_terminal("n").code == 3);
  CHECK_FALSE(has("calls"));
  CHECK(at_terminal("Y").succeeded());
  CHECK(read("calls").starts_with("sudo\n"));
}

TEST_CASE_METHOD(BareMachine, "A package that can be done without stops nothing") {
  auto const outcome = shell("scripts/install-packages extra");
  CHECK(outcome.succeeded());
  CHECK_THAT(outcome.err, ContainsSubstring("gadget"));
  write("prefix/include/gadget.h", "");
  CHECK(shell("CMAKE_PREFIX_PATH=$PWD/prefix scripts/install-packages extra").err.empty());
  CHECK(shell("scripts/install-packages exrta").code == 2);
}

TEST_CASE_METHOD(BareMachine, "An interrupted installation is finished first") {
  mock("id", "echo 0");
  mock("dpkg", R"([[ $1 == --audit ]] && echo half-installed || echo "dpkg $*" >>calls)");
  CHECK(shell("scripts/install-packages student").succeeded());
  CHECK(read("calls").starts_with("dpkg --configure -a\n"));
}

TEST_CASE_METHOD(BareMachine, "Other systems are told their way") {
  mock("uname", "echo Darwin");
  CHECK_THAT(shell("./lab").err, ContainsSubstring("dev container"));
  mock("uname", "echo MINGW64_NT-10.0");
  CHECK_THAT(shell("./lab").err, ContainsSubstring("WSL2"));
}

}  // namespace
