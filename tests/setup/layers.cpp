#include "harness/catch.hpp"
#include "harness/course_copy.hpp"

namespace {

using namespace lockstep;

struct TwoGroups : tests::CourseCopy {
  TwoGroups() {
    write("modules/groups.txt", "low\nhigh\n");
    write("modules/low/files/files.hpp", "#include <sys/file.h>\n");
    write("modules/low/text/text.hpp", "#include \"files/files.hpp\"\n");
    write("modules/high/include/warp/warp.hpp", "#include \"text/text.hpp\"\n");
    REQUIRE(shell("scripts/check-layers").succeeded());
  }

  std::string complaint_about(std::string const& file, std::string const& header) const {
    write("modules/" + file, "\n#include \"" + header + "\"\n");
    auto const outcome = shell("scripts/check-layers");
    CHECK(outcome.code == 1);
    return outcome.out;
  }
};

TEST_CASE_METHOD(TwoGroups, "A group may not use a later one") {
  CHECK_THAT(complaint_about("low/text/text.cpp", "warp/warp.hpp"),
             ContainsSubstring("low/text/text.cpp:2: the group low may not use high"));
}

TEST_CASE_METHOD(TwoGroups, "Modules may not include each other") {
  CHECK_THAT(complaint_about("low/files/files.cpp", "text/text.hpp"),
             ContainsSubstring("include each other"));
}

TEST_CASE_METHOD(TwoGroups, "A module may not reach around the include paths") {
  auto const header = GENERATE("../../high/include/warp/warp.hpp", "tuned/packet.hpp");
  CHECK_THAT(complaint_about("low/text/text.cpp", header), ContainsSubstring("may not include"));
}

TEST_CASE_METHOD(TwoGroups, "Every group must have a place in the order") {
  CHECK_THAT(complaint_about("new/a/a.cpp", "text/text.hpp"), ContainsSubstring("groups.txt"));
}

}  // namespace
