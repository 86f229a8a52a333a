#include <archive.h>
#include <archive_entry.h>

#include <algorithm>

#include "harness/catch.hpp"
#include "submissions/entries.hpp"
#include "submissions/submissions.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::submissions {
namespace {

Expected const dot{"dot", "starter"};

using Files = std::vector<std::pair<std::string, std::string>>;

// A text of "-> target" makes a link.
std::string zipped(Files const& files) {
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  auto* const writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (auto const& [name, text] : files) {
    auto* const entry = archive_entry_new();
    bool const link = text.starts_with("-> ");
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_mode(entry, (link ? AE_IFLNK : AE_IFREG) | 0644);
    if (link) archive_entry_set_symlink(entry, text.substr(3).c_str());
    archive_entry_set_size(entry, link ? 0 : std::ssize(text));
    archive_write_header(writer, entry);
    if (!link) archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

Download download_of(Files const& files, bool packed) {
  TemporaryFolder const folder;
  for (auto const& [name, text] : packed ? Files{{"class", zipped(files)}} : files) {
    write_file(packed ? folder.path() / name : folder.path() / "class" / name, text);
  }
  return read_download(folder.path() / "class", {"dot"});
}

// For each student: their answer, "?" for a doubt, or "-" for nothing.
std::string answers_in(Download const& download) {
  std::string text;
  for (auto const& submission : download.submissions) {
    auto const choice = choose_answer(submission, dot);
    text += submission.id + "=" +
            (choice.answer          ? choice.answer->text
             : choice.doubt.empty() ? "-"
                                    : "?") +
            " ";
  }
  return text;
}

TEST_CASE("Answers are found as students hand them in") {
  auto const download =
      download_of({{"a/week 1/mine/Dot.CPP", "A"},
                   {"a/__MACOSX/week 1/dot.cpp", "litter"},
                   {"b.zip", zipped({{"inner.zip", zipped({{"x\\dot (2).cpp", "B"}})}})},
                   {"c/course/examples/submission/dot.cpp", "example"},
                   {"c/course/labs/basics/dot/dot.cpp", "C"},
                   {"c/course/solutions/basics/dot/dot.cpp", "solution"},
                   {"c/course/.lockstep/copies/dot-1.cpp", "old"},
                   {"d/dot.cpp", "one"},
                   {"d/dot-1.cpp", "another"},
                   {"e/dot.cpp", "E\n"},
                   {"e/copy/dot.cpp", "E\n"},
                   {"f/labs/basics/dot/dot.cpp", "starter"},
                   {"f/dot.cpp", "F"},
                   {"g/dot_final.cpp", "G"},
                   {"h/report.pdf", ""},
                   {"roster.txt", ""}},
                  GENERATE(false, true));
  CHECK(answers_in(download) == "a=A b=B c=C d=? e=E\n f=F g=? h=? ");
  CHECK(download.ignored == std::vector<std::string>{"roster.txt"});
  auto const& doubtful = download.submissions.at(3);
  CHECK(choose_answer(doubtful, dot).doubt ==
        R"("dot-1.cpp" and "dot.cpp" could each be the answer.)");
  CHECK(choose_answer(doubtful, dot, "dot-1.cpp").answer.value().text == "another");
  CHECK_FALSE(choose_answer(doubtful, dot, "dot-2.cpp").answer);
}

TEST_CASE("Canvas names give the user id and the late mark") {
  std::string const wrapper = GENERATE("", "submissions/");
  auto const download =
      download_of({{wrapper + "first_101_9001_dot-1.cpp", "A"},
                   {wrapper + "second2_LATE_102_9002_lab_1_2_.zip", zipped({{"dot.cpp", "B"}})},
                   {wrapper + "third_103_text.html", "<p>Kokkos::</p>"},
                   {wrapper + "team_3_105_9006_dot.cpp", "F"},
                   {wrapper + "sixth_106_9007_20270042_dot.cpp", "G"},
                   {wrapper + "fourth_104_9004_dot-0b1e2f3a-1111-4222-8333-abcdefabcdef.cpp", "D"},
                   {wrapper + "LATE_anon_Zx9_9005_dot.cpp", "E"}},
                  GENERATE(false, true));
  CHECK(answers_in(download) == "101=A 102=B 103=? 104=D 105=F 106=? Zx9=E ");
  CHECK_FALSE(download.submissions[0].marked_late);
  CHECK(download.submissions[1].marked_late);
  CHECK(download.submissions[1].name == "second2");
}

TEST_CASE("Moodle names give the participant id, with or without folders") {
  CHECK(answers_in(download_of({{"One Name_11_assignsubmission_file/src/dot.cpp", "A"},
                                {"One Name_11_assignsubmission_onlinetext/onlinetext.html", ""},
                                {"Participant_12_assignsubmission_file_/dot.cpp", "B"},
                                {"Third_13_assignsubmission_file_dot.cpp", "C"}},
                               GENERATE(false, true))) == "11=A 12=B 13=C ");
}

TEST_CASE("A Gradescope export credits every member of a group") {
  auto const download = download_of({{"assignment_7_export/submission_1/dot.cpp", "A"},
                                     {"assignment_7_export/submission_2/dot.cpp", "B"},
                                     {"assignment_7_export/submission_metadata.yml", R"(---
submission_1:
  :submitters:
  - :name: One
    :sid: '007'
  - :name: Two
    :sid:
    :email: two@example.com
  :created_at: 2027-02-01 10:00:00.123456000 Z
  :history:
  - :created_at: 2027-01-01 10:00:00.000000000 Z
...
submission_2:
  :submitters:
  - :sid: 8
)"}},
                                    true);
  CHECK(answers_in(download) == "007=A 8=B two@example.com=A ");
  CHECK(download.submissions[0].time == "2027-02-01 10:00:00.123456000 Z");
}

TEST_CASE("A bad archive is refused for that student alone") {
  // Both headers say that its one file unpacks to 2 GB.
  auto absurd = zipped({{"data.bin", "0"}});
  absurd.replace(22, 4, "\xff\xff\xff\x7f");
  absurd.replace(absurd.find("PK\x01\x02") + 24, 4, "\xff\xff\xff\x7f");
  auto nested = zipped({{"dot.cpp", "deep"}});
  for (int depth = 0; depth < 5; ++depth) {
    nested = zipped({{"again.zip", nested}});
  }
  auto const download = download_of({{"a.zip", zipped({{"dot.cpp", "A"}, {"../b/dot.cpp", "x"}})},
                                     {"b.zip", zipped({{"dot.cpp", "B"}})},
                                     {"c.zip", zipped({{"/tmp/dot.cpp", "C"}})},
                                     {"d.zip", zipped({{"dot.cpp", "-> ../b/dot.cpp"}})},
                                     {"e/1.zip", absurd},
                                     {"e/2.zip", absurd},
                                     {"e/3.zip", absurd},
                                     {"e/4.zip", absurd},
                                     {"e/5.zip", absurd},
                                     {"f.zip", "not a zip"},
                                     {"g.zip", nested},
                                     {"h/../b/dot.cpp", "H"}},
                                    true);
  CHECK(answers_in(download) == "a=? b=B c=? d=? e=? f=? g=? h=? ");
  CHECK_THAT(download.submissions[0].refusal, ContainsSubstring("leads out"));
  CHECK_THAT(choose_answer(download.submissions[3], dot).doubt, ContainsSubstring("is a link"));
  CHECK_THAT(download.submissions[4].refusal, ContainsSubstring("8192 MB"));
}

TEST_CASE("A large build folder, with links in it, does not hide the answers") {
  auto packed = zipped({{"work/build/library.a", "0"},
                        {"work/build/library.so", "-> library.a"},
                        {"work/build/generated_dot.cpp", "generated"},
                        {"work/compile_commands.json", "-> build/compile_commands.json"},
                        {"work/labs/basics/dot/check.cpp", "check"},
                        {"work/labs/basics/dot/dot.cpp", "A"}});
  for (auto const size : {std::size_t{22}, packed.find("PK\x01\x02") + 24}) {
    packed.replace(size, 4, std::string("\0\0\x90\x2b", 4));  // 697 MB
  }
  auto const download = download_of({{"a.zip", packed}}, false);
  CHECK(answers_in(download) == "a=A ");
  CHECK(download.submissions[0].files.size() == 1);
}

TEST_CASE("What is zipped can be read again") {
  TemporaryFolder const folder;
  write_file(folder.path() / "a.zip", zip_of({{"dot.cpp", "A"}, {"empty.txt", ""}}));
  CHECK(read_submission(folder.path() / "a.zip", {"dot"}).files ==
        std::vector<File>{{"dot.cpp", "A"}, {"empty.txt"}});
}

TEST_CASE("In a checkout the commit is recorded and no link is followed") {
  TemporaryFolder const folder;
  write_file(folder.path() / "a/dot.cpp", "A");
  write_file(folder.path() / "a/.git/HEAD", "ref: refs/heads/main\n");
  write_file(folder.path() / "a/.git/packed-refs", "# pack-refs\nabc123 refs/heads/main\n");
  fs::create_directories(folder.path() / "b");
  fs::create_symlink("../a/dot.cpp", folder.path() / "b/dot.cpp");
  fs::create_directories(folder.path() / "c");
  fs::create_symlink("../a", folder.path() / "c/mine");
  auto const download = read_download(folder.path(), {"dot"});
  CHECK(answers_in(download) == "a=A b=? c=? ");
  CHECK(download.submissions[0].commit == "abc123");
  CHECK_THROWS_AS(read_download(folder.path() / "a", {"dot"}), InputError);
  CHECK_THROWS_AS(read_download(folder.path() / "a/dot.cpp", {"dot"}), InputError);
}

}  // namespace
}  // namespace lockstep::submissions
