#include "course_file/course_file.hpp"

#include <random>

#include "formats/timestamp.hpp"
#include "harness/catch.hpp"
#include "support/files.hpp"

namespace lockstep::course_file {
namespace {

CourseFile from_text(std::string const& text, std::vector<std::string> const& names = {}) {
  TemporaryFolder const folder;
  write_file(folder.path() / "course.toml", text);
  return read_course_file(course::Course::from_environment(), folder.path() / "course.toml", names);
}

TEST_CASE("Times are read as people and platforms write them") {
  for (auto const* text :
       {"2027-02-01T23:59:00Z", "2027-02-01 23:59", "2027/02/01 23:59", "1 Feb 2027 23:59",
        "2027-02-02 00:59:00 +0100", "2027-02-01T15:59:00.365935-08:00",
        "2027-02-01 23:59:00.000000000 Z", "Monday, 1 February 2027, 11:59 PM"}) {
    CAPTURE(text);
    CHECK(parse_timestamp(text, "UTC").value_or(0) == 1'801'526'340);
  }
  CHECK(parse_timestamp("2027-02-01", "UTC").value_or(0) == 1'801'526'399);
  for (auto const* text : {"", "01/02/2027", "01-02-27", "2027-02-30", "2027-02-01 11:59 PM"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_timestamp(text).has_value());
  }
  std::mt19937 random(17);
  for (int round = 0; round < 200; ++round) {
    auto const time = static_cast<std::time_t>(random());
    REQUIRE(parse_timestamp(timestamp_text(time)).value_or(0) == time);
  }
}

TEST_CASE("Late work loses a percentage per day, after grace and extensions") {
  auto const written = from_text(
      "\xEF\xBB\xBF"
      "time_zone = \"UTC\"\r\ndue = 2027-02-01 12:00:00\r\n"
      R"(
[late]
percent_a_day = 10
grace_minutes = 15
most_days = 3
[labs.dot]
weight = 2.5
[labs.axpy]
due = 2027-03-01
[[extensions]]
student = "A@example.com"
lab = "dot"
days = 2
)");
  auto const plan = GENERATE(false, true) ? from_text(to_toml(written)) : written;
  auto const kept = [&](std::size_t task, char const* who, char const* when) {
    return plan.penalty(plan.tasks.at(task), {who}, parse_timestamp(when, "UTC").value())
        .share_kept;
  };
  CHECK(plan.tasks.at(0).weight == 2.5);
  CHECK(kept(0, "b", "2027-02-01 12:15") == 1);
  CHECK(kept(0, "b", "2027-02-01 12:16") == Approx(0.9));
  CHECK(kept(0, "b", "2027-02-04 12:00") == Approx(0.7));
  CHECK(kept(0, "b", "2027-02-04 13:00") == 0);
  CHECK(kept(0, "a@example.com", "2027-02-04 12:00") == Approx(0.9));
  CHECK(kept(1, "a@example.com", "2027-03-02 12:00") == Approx(0.9));
}

TEST_CASE("Days are calendar days, also when the clocks change") {
  auto const written = from_text(R"(time_zone = "America/New_York"
late.percent_a_day = 10
labs.dot.due = 2027-11-05
extensions = [{student = "a", days = 3}])");
  auto const plan = GENERATE(false, true) ? from_text(to_toml(written)) : written;
  auto const days_late = [&](char const* who, char const* when) {
    return plan.penalty(plan.tasks.at(0), {who}, parse_timestamp(when).value()).days_late;
  };
  CHECK(days_late("a", "2027-11-08 23:30 -0500") == 0);
  CHECK(days_late("a", "2027-11-09 00:00 -0500") == 1);
  CHECK(days_late("b", "2027-11-08 23:30 -0500") == 3);
  CHECK(std::string(std::getenv("TZ") != nullptr ? std::getenv("TZ") : "") != "America/New_York");
}

TEST_CASE("A mistake in a course file is named with its line") {
  CHECK_THROWS_WITH(from_text("\n[labs.dto]"),
                    ContainsSubstring(":2:") && ContainsSubstring("\"dot\""));
  CHECK_THROWS_WITH(from_text("[labs.dot]\nwieght = 2"), ContainsSubstring("\"weight\""));
  CHECK_THROWS_WITH(from_text("due = \"01/02/2027\""), ContainsSubstring("year first"));
  CHECK_THROWS_WITH(from_text("time_zone = \"Paris\""), ContainsSubstring("Europe/Paris"));
  CHECK_THROWS_WITH(from_text("[late]\npercent_a_day = 110"), ContainsSubstring("0 to 100"));
  CHECK_THROWS_WITH(from_text("[labs.dot]\nprivate_cases = \"x\""), ContainsSubstring("not there"));
  CHECK(from_text("hints = false\n[labs.dot]\n[labs.axpy]", {"axpy"}).tasks.size() == 1);
}

}  // namespace
}  // namespace lockstep::course_file
