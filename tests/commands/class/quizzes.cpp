#include <cstdlib>

#include "harness/catch.hpp"
#include "quiz/answer_sheet.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep {
namespace {

TEST_CASE("a class's quizzes are marked, and a damaged file is held for review") {
  TemporaryFolder const folder;
  auto const topic = quiz::read_topics(".", {"simt"})[0];
  quiz::Sheet sheet{9};
  auto const questions = quiz::draw_questions(topic, sheet.seed);
  for (std::size_t k = 0; k < questions.size(); k += 2) {
    sheet.answers[questions[k].id] = questions[k].answer();
  }
  write_file(folder.path() / "in/s1/answers/Quiz-simt (1).txt", quiz::sheet_text(topic, sheet));
  write_file(folder.path() / "in/s2/quiz-simt.txt", "smt: a\n");
  write_file(folder.path() / "in/s3/dot.cpp", "");
  write_file(folder.path() / "book.csv", "ID,Quiz\ns1,\ns2,\ns3,\n");
  auto const outcome =
      run({{fs::path(std::getenv("LOCKSTEP_BIN")) / "class", "class", "in", "--quiz=simt",
            "--out=out", "--gradebook=book.csv", "--column=Quiz", "--out-of=10"},
           folder.path()});
  INFO(outcome.out << outcome.err);
  REQUIRE(outcome.succeeded());
  CHECK(read_file(folder.path() / "out/quiz-grades.csv") ==
        "student,quiz,score,max_score,status\n"
        "s1,simt,3,6,graded\ns2,simt,,6,review\ns3,simt,0,6,missing\n");
  CHECK(read_file(folder.path() / "out/quiz-gradebook.csv") == "ID,Quiz\ns1,5\ns2,\ns3,0\n");
}

TEST_CASE("what submit packs of a quiz, class marks") {
  TemporaryFolder const folder;
  auto const course = folder.path() / "course";
  fs::create_directories(course / "labs");
  fs::copy("quizzes", course / "quizzes");
  auto const lab = [&](std::vector<std::string> words) {
    words.insert(words.begin(), fs::path(std::getenv("LOCKSTEP_BIN")) / words[0]);
    return run({words, folder.path(), {{"LOCKSTEP_ROOT", course}}});
  };
  CHECK_THAT(lab({"submit", "--quiz=simt"}).err, ContainsSubstring("./lab quiz simt"));

  auto const topic = quiz::read_topics(".", {"simt"})[0];
  auto const question = quiz::draw_questions(topic, 9)[0];
  write_file(course / "answers/quiz-simt.txt",
             quiz::sheet_text(topic, {9, {{question.id, question.answer()}}}));
  write_file(course / "answers/quiz-mpi.txt", "no seed: 1\n");
  CHECK(lab({"submit", "--quiz=simt"}).succeeded());
  auto const packed = lab({"submit", "--out=in/s1/submission.zip"});
  CHECK(packed.code == 1);
  CHECK_THAT(packed.out, ContainsSubstring("1 of 6") && ContainsSubstring("has lost its line"));

  REQUIRE(lab({"class", "in", "--quiz=simt,mpi", "--out=out"}).succeeded());
  CHECK_THAT(read_file(folder.path() / "out/quiz-grades.csv"),
             ContainsSubstring("s1,simt,1,6,graded\n") && ContainsSubstring(",review\n"));
}

}  // namespace
}  // namespace lockstep
