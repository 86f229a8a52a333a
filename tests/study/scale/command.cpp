// lab scale, as a student runs it. Nothing here depends on how long anything took.
#include <cmath>

#include "harness/catch.hpp"
#include "harness/student.hpp"
#include "results/verdicts_json.hpp"
#include "support/error.hpp"

namespace {

using namespace lockstep;

struct Scaler : tests::Student {
  Outcome scale(std::vector<std::string> words) const {
    words.insert(words.begin(), "scale");
    auto direct = command(words);
    direct.arguments[0] = fs::path(direct.arguments[0]).replace_filename("scale");
    return run(direct);
  }

  void refuses(std::vector<std::string> const& words, std::string const& message) const {
    auto const outcome = scale(words);
    CHECK(outcome.code == exit_bad_input);
    CHECK_THAT(outcome.err, ContainsSubstring(message));
  }
};

TEST_CASE_METHOD(Scaler, "Bad usage of scale is refused before anything is built") {
  refuses({"axpy"}, "The labs that have one: halo");
  refuses({"halo", "--preset", "model"}, "can be timed");
  refuses({"halo", "--ranks", "2,0"}, "--ranks takes a number from 1");
  refuses({"halo", "--ranks", "1024", "--threads", "1024"}, "cannot be timed");
  refuses({"halo", "--size", "lots"}, R"(was given "lots")");
  refuses({"halo", "--latency", "2"}, "both --latency and --bandwidth");
  refuses({"halo", "--out", "labs/mpi/halo/halo.cpp"}, "must end in .svg");
  refuses({"halo", "--file", "nowhere.cpp"}, "There is no file nowhere.cpp");
}

TEST_CASE_METHOD(Scaler, "The halo of a square block is counted, and grows as its side",
                 "[.full]") {
  auto const plot = home.path() / "plot.svg";
  auto const outcome = scale({"halo", "--solutions", "--ranks=1", "--size=10000", "--latency=2",
                              "--bandwidth=25", "--json", "--out", plot});
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.succeeded());
  auto const study = Json::parse(outcome.out);
  CHECK(study["measured"]["strong"][0]["size"].get<double>() == 10'000);
  auto const& traffic = study["prediction"]["traffic"];
  double const side_of_block = std::sqrt(traffic["size"].get<double>()) / 3;
  CHECK(traffic["messages"].get<double>() == 4);
  CHECK(traffic["bytes"].get<double>() == (4 * std::ceil(side_of_block) + 4) * sizeof(double));
  CHECK(std::abs(traffic["size_power"].get<double>() - 0.5) < 0.02);
  CHECK(std::abs(traffic["ranks_power"].get<double>() + 0.5) < 0.02);
  CHECK(study["prediction"]["weak"].back()["nodes"].get<int>() == 1024);
  CHECK_THAT(read_file(plot), ContainsSubstring("Weak scaling: measured"));
}

TEST_CASE_METHOD(Scaler, "A wrong answer is not timed", "[.full]") {
  auto const outcome = scale({"halo", "--file", "labs/mpi/halo/halo.starter", "--ranks=1"});
  CHECK(outcome.code == exit_fell_short);
  CHECK_THAT(outcome.out, ContainsSubstring("wrong answer") && ContainsSubstring("not right yet"));
}

}  // namespace
