#include "assessment/exam.hpp"

#include <fnmatch.h>

#include <set>

#include "harness/catch.hpp"
#include "support/error.hpp"

namespace lockstep::assessment {
namespace {

std::string body(std::string const& page) { return page.substr(page.find("<h2>")); }

TEST_CASE("An exam's versions differ, are worth the same, and keep their answers to the scheme") {
  ExamSettings const settings{quiz::read_topics("."), 1, "HPC <101>", 90};
  auto const first = set_exam(".", settings, 'A');
  auto const second = set_exam(".", settings, 'B');
  CHECK(first.marks == second.marks);
  CHECK(body(first.paper) != body(second.paper));
  CHECK(first.paper == set_exam(".", settings, 'A').paper);
  CHECK(fnmatch("*{[a-z]*", body(first.scheme).c_str(), 0) == FNM_NOMATCH);
  for (auto const* secret : {"Answer:", "<th>Marks</th>"}) {
    CHECK_THAT(first.scheme, ContainsSubstring(secret));
    CHECK_THAT(first.paper, !ContainsSubstring(secret));
  }
  CHECK_THAT(first.paper, ContainsSubstring("HPC &lt;101&gt;") &&
                              ContainsSubstring("Student id: _") &&
                              ContainsSubstring("Time allowed: 90 minutes"));
}

TEST_CASE("Each version has mistakes of its own to find") {
  auto const course = course::Course::from_environment();
  std::set<std::string> codes;
  for (auto const& version : draw_mistakes(course, course.labs(), 8, 9, 3)) {
    std::set<std::string> labs;
    for (auto const& mistake : version) {
      labs.insert(mistake.lab);
      codes.insert(mistake.code);
      CHECK_THAT(mistake.code, !ContainsSubstring("//"));
    }
    CHECK(labs.size() == 8);
  }
  CHECK(codes.size() == 8 * 9);
  CHECK_THROWS_AS(draw_mistakes(course, {course.lab("dot")}, 2, 1, 3), InputError);
}

TEST_CASE("A mistake's finding and line are in the scheme, and not on the paper") {
  auto const course = course::Course::from_environment();
  std::string papers;
  std::string schemes;
  for (auto const& version : draw_mistakes(course, {course.lab("dot")}, 1, 5, 3)) {
    auto const exam = set_exam(".", {quiz::read_topics(".", {"simt"})}, 'A', version);
    papers += exam.paper;
    schemes += exam.scheme;
  }
  CHECK_THAT(papers, ContainsSubstring("sum() +=") && !ContainsSubstring("plain update"));
  CHECK_THAT(schemes, ContainsSubstring("The finding names line 5.") &&
                          ContainsSubstring("&quot;race&quot;") &&
                          ContainsSubstring("plain update"));
}

}  // namespace
}  // namespace lockstep::assessment
