#include "gradebook/gradebook.hpp"

#include <random>

#include "harness/catch.hpp"
#include "support/error.hpp"

namespace lockstep::gradebook {
namespace {

using Texts = std::vector<std::string>;

TEST_CASE("One Canvas column is filled, and every other byte kept") {
  auto const canvas = [](std::string const& mark) {
    return "\xEF\xBB\xBFStudent,ID,SIS User ID,Section,Lab 1 (77),Lab 10 (78)\r\n"
           ",,,,Manual Posting,\r\n"
           "    Points Possible,,,,20.00,5.00\r\n"
           "\"One, \"\"A\"\"\",101,102,S," +
           mark +
           ",1.00\r\n"
           "Two,102,9,S,EX,\r\nThree,103,8,S,3.00,\r\nFour,104,7,S,,\r\n\r\n";
  };
  auto const user = [](char const* id) { return Person{id, IdKind::canvas_user}; };
  auto const filled =
      Gradebook("book.csv", canvas(""), "lab 1")
          .fill({{user("101"), 0.625}, {user("102"), 1}, {user("103"), {}}, {user("9"), 1}});
  CHECK(filled.bytes == canvas("12.5"));
  CHECK(filled.not_in_gradebook == Texts{"9"});
  CHECK(filled.not_handed_in == Texts{"line 7: Four (104)"});
  CHECK(filled.left_alone.size() == 2);
}

TEST_CASE("The row of maxima is found when the columns have been moved") {
  std::string const head = "Lab,ID,Student\n20,,Points Possible\n";
  CHECK(Gradebook("book.csv", head + ",1,One", "Lab").fill({{{"1"}, 0.5}}).bytes ==
        head + "10,1,One");
}

TEST_CASE("A Moodle worksheet is known in any language, and keeps its decimal comma") {
  auto const worksheet = [](std::string const& mark) {
    return "ID,Name,Mail,Status,Bewertung,Bestwertung,Offen,Abgabe,Bewertet\n"
           "Teilnehmer/in11,One,one@example.com,x," +
           mark + ",\"100,00\",Ja,-,-\n";
  };
  CHECK(Gradebook("book.csv", worksheet(""), "Bewertung")
            .fill({{{"11", IdKind::moodle_participant}, 0.755}})
            .bytes == worksheet("\"75,5\""));
}

TEST_CASE("A sheet is filled however a spreadsheet saved it") {
  auto const filled = [](std::string const& bytes) {
    return Gradebook("book.csv", bytes, "Lab", 10).fill({{{"007"}, 0.75}}).bytes;
  };
  CHECK(filled("Lab;;\n;;\nSID;Name;LAB \n7;Ren\xE9;") ==
        "Lab;;\n;;\nSID;Name;LAB \n7;Ren\xE9;7,5");
  CHECK(filled("sep=,\rSID,Name,Lab\r7.0\r") == "sep=,\rSID,Name,Lab\r7.0,,7.5\r");
  CHECK(filled("\"SID\"\t\"Lab\"\n\"007\"\t\"\"\n") == "\"SID\"\t\"Lab\"\n\"007\"\t\"7.5\"\n");
  CHECK(filled(std::string("\xFF\xFEI\0D\0\t\0L\0a\0b\0\n\0007\0", 18)) ==
        "\xEF\xBB\xBFID\tLab\n7\t7.5");
  CHECK(filled("SID,Lab\n7,\n007,\n") == "SID,Lab\n7,\n007,\n");
}

TEST_CASE("What cannot be filled safely is refused with its cause") {
  auto const open = [](std::string const& bytes) { return Gradebook("book.csv", bytes, "Lab"); };
  CHECK_THROWS_WITH(open(std::string("I\0D\0", 4)), ContainsSubstring("not plain text"));
  CHECK_THROWS_WITH(open("PK\x03\x04"), ContainsSubstring("workbook"));
  CHECK_THROWS_WITH(open("ID,Lob\n1,\n"), ContainsSubstring("Did you mean \"Lob\""));
  CHECK_THROWS_WITH(open("ID,Lab (1),Lab (2)\n1,,\n"), ContainsSubstring("both"));
  CHECK_THROWS_WITH(open("ID,Lab\n1,\n"), ContainsSubstring("--out-of"));
  CHECK_THROWS_WITH(open("ID,Lab\n1,\"\n"), ContainsSubstring("book.csv:2"));
  CHECK_THROWS_WITH(open("Student,Lab\nPoints Possible,\"1,000\"\na,\n"),
                    ContainsSubstring("1,000"));
  CHECK_THROWS_WITH(open("Student,Lab\nPoints Possible,9\nOne, A,3\n"),
                    ContainsSubstring("more cells"));
}

TEST_CASE("Any text goes into a cell, comes back, and is never a formula") {
  std::mt19937 random(17);
  std::string const letters = "a1=+-@\",;\r\n'";
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (auto length = 1 + random() % 6; length > 0; --length) {
      text += letters[random() % letters.size()];
    }
    auto const sheet =
        csv::parse_sheet("", "a,b\n" + csv::text_cell(text) + ",end\n", [](auto&) { return true; });
    bool const risky = std::string("=+-@\r\n").find(text[0]) != std::string::npos;
    REQUIRE(sheet.rows.size() == 1);
    REQUIRE(sheet.rows[0].text(0) == (risky ? "'" : "") + text);
    REQUIRE(sheet.rows[0].text(1) == "end");
  }
}

}  // namespace
}  // namespace lockstep::gradebook
