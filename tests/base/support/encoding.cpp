#include "harness/catch.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace {

using lockstep::decode_text;
using namespace std::string_literals;

TEST_CASE("a byte-order mark does not change the text") {
  CHECK(decode_text("a\xC3\xA9\n", "f") == "a\xC3\xA9\n");
  CHECK(decode_text("\xEF\xBB\xBFz\xC3\xA9\n", "f") == "z\xC3\xA9\n");
  CHECK(decode_text("\xFF\xFEz\0\xE9\0\xAC\x20"s, "f") == "z\xC3\xA9\xE2\x82\xAC");
  CHECK(decode_text("\xFE\xFF\0z\0\xE9"s, "f") == "z\xC3\xA9");
  CHECK(decode_text("\xFF\xFE", "f").empty());
}

TEST_CASE("a file that is not text is refused by name") {
  auto const bytes = GENERATE("PK\3\4\0"s, "z\0y\0"s, "\xFF\xFEz\0y"s, "\xFF\xFE\0\xD8z\0"s);
  CHECK_THROWS_WITH(decode_text(bytes, "marks.csv"),
                    "marks.csv is not plain text. Save it as UTF-8 text.");
}

}  // namespace
