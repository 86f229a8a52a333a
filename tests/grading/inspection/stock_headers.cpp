// Which headers an answer is built with, in a student's copy and in an author's.
#include "grader/lab_headers.hpp"
#include "harness/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace {

using namespace lockstep;
using Texts = std::map<std::string, std::string>;

struct Copy {
  TemporaryFolder top;
  course::Lab lab;

  Copy() {
    lab.name = "dot";
    lab.track = "basics";
    lab.folder = top.path() / "clone/labs/basics/dot";
    shell(R"(mkdir -p course/{labs,solutions}/basics/dot && cd course
             for f in dot.hpp dot_oracle.hpp dot.cpp dot.starter check.cpp driver.cpp; do
               echo stock >labs/basics/dot/$f
             done
             echo stock >solutions/basics/dot/dot.cpp
             git init -q && git add . && commit && git clone -q . ../clone)");
  }

  void shell(std::string const& lines) const {
    std::string const start =
        "set -e; commit() { git -c user.name=a -c user.email=a@example.org commit -qam a; }\n";
    auto const outcome = run({{"bash", "-c", start + lines}, top.path()});
    INFO(outcome.err);
    REQUIRE(outcome.succeeded());
  }

  void edit_headers() const {
    write_file(lab.folder / "dot.hpp", "edited\n");
    write_file(lab.folder / "helper.hpp", "new\n");
  }
};

TEST_CASE_METHOD(Copy, "A student's changes to the headers are not used, committed or not") {
  CHECK(grader::stock_headers(lab).ignored.empty());
  shell(GENERATE(as<std::string>{}, "true",
                 "cd clone; rm -rf .git; cd labs/basics/dot; mkdir .stock; cp *.hpp .stock"));
  edit_headers();
  shell(GENERATE(as<std::string>{}, "true", "cd clone; [ ! -d .git ] || { git add .; commit; }"));
  auto const stock = grader::stock_headers(lab);
  CHECK(stock.texts == Texts{{"dot.hpp", "stock\n"}});
  CHECK(stock.ignored == std::vector<std::string>{"dot.hpp", "helper.hpp"});
}

TEST_CASE_METHOD(Copy, "An author's changes to the headers are used") {
  edit_headers();
  auto const* const also = GENERATE("labs/basics/dot/check.cpp", "labs/basics/dot/dot.starter",
                                    "solutions/basics/dot/dot.cpp");
  write_file(top.path() / "clone" / also, "edited\n");
  auto const stock = grader::stock_headers(lab);
  CHECK(stock.texts == Texts{{"dot.hpp", "edited\n"}, {"helper.hpp", "new\n"}});
  CHECK(stock.ignored.empty());
}

TEST_CASE_METHOD(Copy, "A header that the course has updated is stock once it is pulled") {
  shell("cd course; echo newer >labs/basics/dot/dot.hpp; commit; cd ../clone; git fetch -q");
  CHECK(grader::stock_headers(lab).texts.at("dot.hpp") == "stock\n");
  shell("cd clone; git merge -q");
  CHECK(grader::stock_headers(lab).texts.at("dot.hpp") == "newer\n");
}

}  // namespace
