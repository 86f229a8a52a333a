#include "assessment/fingerprint.hpp"

#include <algorithm>
#include <sstream>

#include "assessment/tokens.hpp"
#include "course/course.hpp"
#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "support/files.hpp"

namespace lockstep::assessment {
namespace {

// Each @ starts a name of the student's own.
constexpr char const* program = R"(
  struct @S { int @m ; int @f ( ) const { return @m + 1'000 ; } } ;
  double lab :: dot ( Kokkos :: View < double const * > @x , @S * @s ) {
    double @t = @s -> @f ( ) + @s -> @m + '"' ;
    Kokkos :: parallel_reduce ( "@label//" , @x . extent ( 0 ) ,
      KOKKOS_LAMBDA ( int @i , double & @p ) { @p += @x ( @i ) ; } , @t ) ;
    return @t ; })";

std::string disguised(std::string const& text, tests::Seeded& random) {
  auto const prefix = "n" + random.mixture({"a", "_", "Z", "7", "é"}, 4);
  std::istringstream words(text);
  std::string result = random.below(2) == 0 ? "\xEF\xBB\xBF" : "";
  for (std::string word; words >> word;) {
    if (auto const at = word.find('@'); at != std::string::npos) word.replace(at, 1, prefix);
    result += word + " " +
              random.mixture(
                  {"\t", "\r\n", "\\\n", "/* it's \" // */", "// /* for\n", "// a \\\n b\n"}, 3);
  }
  return result;
}

TEST_CASE("Names, comments and layout do not change a fingerprint, and other edits do") {
  tests::Seeded random;
  auto const original = fingerprint(disguised(program, random));
  for (int trial = 0; trial < 200; ++trial) {
    REQUIRE(fingerprint(disguised(program, random)) == original);
  }
  for (auto const& [from, to] : {std::pair{"+=", "="},
                                 {"extent", "stride"},
                                 {"( 0 )", "( 1 )"},
                                 {"parallel_reduce", "parallel_scan"},
                                 {"double @t", "float @t"}}) {
    std::string edited = program;
    edited.replace(edited.find(from), std::string(from).size(), to);
    CHECK(fingerprint(disguised(edited, random)) != original);
  }
  CHECK(fingerprint("void f(int i); void g(int i);") ==
        fingerprint("void f(int i);void g(int j);"));
  CHECK(fingerprint("int size = x.size();") == fingerprint("int n = x.size();"));
}

TEST_CASE("No starter has the fingerprint of its solution") {
  auto const course = course::Course::from_environment();
  for (auto const& lab : course.labs()) {
    CAPTURE(lab.name);
    CHECK(fingerprint(read_file(lab.starter())) != fingerprint(read_file(course.solution(lab))));
  }
}

TEST_CASE("The tokens of any text are parts of it, in order, with their lines") {
  tests::Seeded random;
  for (int trial = 0; trial < 2000; ++trial) {
    auto const text = random.mixture(
        {"R\"", "\"", "'", "(", ")", "\\", "\n", "/", "*", "a", "1", ":", "\xff"}, 12);
    std::size_t end = 0;
    for (auto const& token : tokenize(text)) {
      REQUIRE((token.offset >= end && !token.text.empty()));
      REQUIRE(text.substr(token.offset, token.text.size()) == token.text);
      REQUIRE(token.line == 1 + std::ranges::count(text.substr(0, token.offset), '\n'));
      end = token.offset + token.text.size();
    }
  }
}

}  // namespace
}  // namespace lockstep::assessment
