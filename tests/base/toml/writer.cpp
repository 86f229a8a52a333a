#include "toml/writer.hpp"

#include "harness/catch.hpp"
#include "harness/seeded.hpp"
#include "support/error.hpp"
#include "toml/table.hpp"

namespace lockstep {
namespace {

TEST_CASE("Written TOML keeps its order, and shows numbers as people do") {
  TomlWriter writer;
  writer.set("weight", 0.97);
  writer.set("seed", 7);
  writer.table({"labs", "dot"});
  writer.set("hints", false);
  writer.array_table({"week"});
  writer.set("title", "One");
  CHECK(writer.text() ==
        "weight = 0.97\nseed = 7\n\n[labs.dot]\nhints = false\n\n[[week]]\ntitle = \"One\"\n");
}

TEST_CASE("Any text is read back as it was written, as a key and as a value") {
  tests::Seeded random;
  for (int round = 0; round < 500; ++round) {
    auto const text = random.mixture(
        {"a", ".", " ", "\"", "'", "\\", "\n", "\r", "\t", "\x01", "\x7f", "#", "]", "é", "语"}, 6);
    TomlWriter writer;
    writer.table({text});
    writer.set(text, text);
    writer.set("list", std::vector{text, text});
    CAPTURE(writer.text());
    auto const table = TomlTable::parse(writer.text(), "written").table(text);
    REQUIRE(table.text(text) == text);
    REQUIRE(table.texts("list") == std::vector{text, text});
  }
}

TEST_CASE("A key is removed however it is written, and nothing else is") {
  std::string const hints = GENERATE("hints = ['a']\n", "\"hints\"=[\r\n 'a]', # one\r\n]\r\n",
                                     "hints = [\"\"\"a\nz = 2\n\"\"\"] # secret\n", "");
  CHECK(without_toml_key("z = 1 # kept\n" + hints + "[t]\nhints = 3\n", "hints") ==
        "z = 1 # kept\n[t]\nhints = 3\n");
  CHECK(without_toml_key("z = 1\n" + hints, "hints") == "z = 1\n");
  CHECK_THROWS_AS(without_toml_key("hints = [", "hints"), InputError);
}

}  // namespace
}  // namespace lockstep
