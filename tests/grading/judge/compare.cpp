#include "judge/compare.hpp"

#include <numeric>

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "judge/judge_state.hpp"
#include "judge/verdict.hpp"

namespace {

using namespace lockstep;
using namespace lockstep::judge;

template <class T>
Reply reply_of(std::vector<T> const& values, wire::Extents extents = {}) {
  if (extents.empty()) extents = {values.size()};
  session::CallResult result;
  result.replies.emplace_back().arrays["y"] = wire::Array::of(values.data(), extents);
  return Reply(result);
}

// The finding that ends a case with this body. Its kind is empty if the case passes.
Finding finding_of(std::function<void()> const& body) {
  judge_state().options.preset = "serial";
  judge_state().use_setting({});
  judge_state().case_run.emplace(CaseRun{{"group", "case", Status::pass}, Random(1, "case")});
  try {
    body();
  } catch (std::runtime_error const&) {
    REQUIRE(current_case().verdict.status == Status::fail);
    return current_case().verdict.findings.at(0);
  }
  REQUIRE(current_case().verdict.status == Status::pass);
  return {};
}

Finding compared(std::vector<int> const& got, std::vector<int> const& expected) {
  return finding_of([&] { expect_equal(reply_of(got), "y", expected); });
}

TEST_CASE("Any one wrong value is found, and named by its index") {
  tests::Seeded random;
  for (int round = 0; round < 200; ++round) {
    std::vector<int> expected(1 + random.below(40));
    std::iota(expected.begin(), expected.end(), 100);
    CHECK(compared(expected, expected).kind.empty());
    auto got = expected;
    auto const at = random.below(got.size());
    got[at] = -7;
    auto const finding = compared(got, expected);
    CHECK(finding.kind == "wrong_answer");
    CHECK(finding.message.starts_with(fmt::format("y({}): expected {}, got -7", at, 100 + at)));
  }
}

TEST_CASE("A reply of another size, type or name fails") {
  CHECK(compared({1, 2}, {1, 2, 3}).kind == "wrong_answer");
  CHECK(compared({1, 2, 3}, {1, 2}).kind == "wrong_answer");
  CHECK(finding_of([] { expect_equal(reply_of<float>({1}), "y", 1); }).kind == "crash");
  CHECK(finding_of([] { expect_equal(reply_of<int>({1}), "x", 1); }).kind == "crash");
  auto const prefix = [](std::vector<int> const& got) {
    return finding_of([&] { expect_prefix<int>(reply_of(got), "y", {1, 2}); }).kind;
  };
  CHECK(prefix({1, 2, 9}).empty());
  CHECK(prefix({1}) == "wrong_answer");
}

TEST_CASE("An element of a matrix is named by its row and column") {
  auto const finding = finding_of([] {
    expect_equal<int>(reply_of<int>({1, 2, 3, 9, 5, 6}, {2, 3}), "y", {1, 2, 3, 4, 5, 6});
  });
  CHECK(finding.message == "y(1, 0): expected 4, got 9 (1 of 6 values differs)");
}

TEST_CASE("A cause is given only when the pattern of differences shows it") {
  int poison = 0;
  std::memset(&poison, wire::poison_byte(wire::type_of<int>), sizeof poison);
  std::vector<int> const right{1, 2, 3, 4, 5};
  auto const cause = [&](std::vector<int> const& got) { return compared(got, right).cause; };
  CHECK_THAT(cause({1, 2, 3, poison, poison}), ContainsSubstring("stops short"));
  CHECK_THAT(cause({poison, 2, 3, 4, 5}), ContainsSubstring("never written"));
  CHECK_THAT(cause({poison + 1, poison + 2, 3, 4, 5}), ContainsSubstring("without clearing"));
  CHECK_THAT(cause({2, 3, 4, 5, 6}), ContainsSubstring("next place"));
  CHECK_THAT(cause({0, 1, 2, 3, 4}), ContainsSubstring("one place earlier"));
  CHECK_THAT(cause({0, 0, 0, 0, 0}), ContainsSubstring("the result is 0"));
  CHECK(cause({1, 9, 3, 9, 5}).empty());
  auto const suspected = finding_of([&] {
    suspect(false, "no evidence");
    suspect(true, "the first");
    suspect(true, "the second");
    expect_equal(reply_of<int>({0}), "y", 1);
  });
  CHECK(suspected.cause == "the first");
}

TEST_CASE("A sum may be added in any order, but may not lose a term or be NaN") {
  auto terms = Random(17, "sum").reals<float>(2'000);
  Sum sum;
  for (auto const term : terms) {
    sum.add(term);
  }
  auto const kind = [&](float got) {
    return finding_of([&] { expect_near<float>(reply_of<float>({got}), "y", sum.rounded()); }).kind;
  };
  CHECK(kind(std::accumulate(terms.begin(), terms.end(), 0.0F)).empty());
  std::ranges::sort(terms);
  CHECK(kind(std::accumulate(terms.begin(), terms.end(), 0.0F)).empty());
  CHECK(kind(std::accumulate(terms.begin() + 1, terms.end(), 0.0F)) == "wrong_answer");
  CHECK(kind(std::numeric_limits<float>::quiet_NaN()) == "wrong_answer");
  CHECK(kind(std::numeric_limits<float>::infinity()) == "wrong_answer");
}

}  // namespace
