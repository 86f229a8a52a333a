// What an answer may include. docs/architecture.md states the contract.
#include "harness/catch.hpp"
#include "harness/student.hpp"

namespace {

using namespace lockstep;

struct Includer : tests::Student {
  // The solution of axpy, with these lines after its first.
  std::vector<Finding> findings_with(std::string const& lines) const {
    write_file(file, "\n" + lines + "\n" + read_file(root / "solutions/basics/axpy/axpy.cpp"));
    return results_from_json(run(check_one_case()).out).at(0).findings;
  }
};

TEST_CASE_METHOD(Includer, "An answer can include each public header") {
  std::string lines;
  for (auto const* name : {"grid", "half", "independent", "matrix", "unroll", "warp"}) {
    lines += "#include \"warp/" + std::string(name) + ".hpp\"\n";
  }
  CHECK(findings_with(lines).empty());
}

TEST_CASE_METHOD(Includer, "An answer can include no other file, however it names it") {
  auto const helper = home.path() / "helper.hpp";
  write_file(helper, "");
  auto const header = GENERATE_COPY(
      as<std::string>{}, "tuned/packet.hpp", "warp/tuned/team_chain.hpp", "driver/world.hpp",
      "../driver/world.hpp", "../../../solutions/tuned/packet.hpp", "helper.hpp",
      (root / "solutions/tuned/packet.hpp").string(), "");
  auto const findings =
      findings_with("#include \"" + (header.empty() ? helper.string() : header) + "\"");
  CAPTURE(header);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].kind == "compile_error");
  CHECK(findings[0].line == 2);
  CHECK_THAT(findings[0].cause, ContainsSubstring("an answer is one file"));
}

}  // namespace
