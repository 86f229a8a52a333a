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

TEST_CASE_METHOD(Includer, "An answer is graded whatever encoding its editor chose") {
  auto const text = read_file(root / "solutions/basics/axpy/axpy.cpp");
  std::string utf16 = "\xFF\xFE";
  for (char const letter : text) {
    utf16 += {letter, '\0'};
  }
  write_file(file, GENERATE_COPY(as<std::string>{}, "\xEF\xBB\xBF" + text, utf16));
  CHECK(results_from_json(run(check_one_case()).out).at(0).correct);
}

TEST_CASE_METHOD(Includer, "A check reports device code, and tells the student of a hold") {
  save(
      "Kokkos::parallel_for(y.size(), KOKKOS_LAMBDA(int i) {\n"
      "  y(i) += i < 0 ? std::min(a, 1.0) : a * x(i);\n"
      "});\n#ifdef LOCKSTEP_MODEL\nKokkos::fence();\n#endif");
  auto const checked = lab({"check", "axpy", "--file", file, "--no-timing", "--json"});
  auto const result = results_from_json(checked.out).at(0);
  CHECK_FALSE(result.correct);
  CHECK(result.findings.at(0).kind == "device_code");
  CHECK(result.findings.at(0).line == 6);
  REQUIRE(result.review_reasons.size() == 1);
  CHECK_THAT(result.review_reasons[0], ContainsSubstring("Line 9 shows the checkers other code"));
  CHECK_THAT(result.notes.back(), ContainsSubstring(result.review_reasons[0]));
}

}  // namespace
