#include <algorithm>

#include "publishing/publishing.hpp"
#include "toml/table.hpp"
#include "toml/writer.hpp"

namespace lockstep::publishing {

std::string quiz_without_answers(std::string const& text, std::string const& name) {
  auto const quiz = TomlTable::parse(text, name);
  if (quiz.flag("withheld")) return text;
  TomlWriter copy;
  copy.set("title", quiz.text("title"));
  copy.set("lecture", std::int64_t{quiz.whole_number("lecture")});
  copy.set("withheld", true);
  auto const questions = quiz.table("question");
  for (auto const& id : questions.keys()) {
    auto const question = questions.table(id);
    copy.table({"question", id});
    copy.set("ask", question.text("ask"));
    if (question.has("calculator")) {
      copy.set("unit", question.text("unit", ""));
      copy.table({"question", id, "draw"});
      for (auto const& input : question.table("draw").keys()) {
        copy.set(input, question.table("draw").text(input));
      }
      continue;
    }
    std::vector<std::string> options;
    for (auto const& key : question.keys()) {
      if (key == "ask") continue;
      if (question.texts(key).empty()) question.reject(key, "needs the option's text");
      options.push_back(question.texts(key)[0]);
    }
    std::ranges::sort(options);
    copy.set("options", options);
  }
  return copy.text();
}

}  // namespace lockstep::publishing
