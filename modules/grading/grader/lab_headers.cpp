#include "grader/lab_headers.hpp"

#include <algorithm>
#include <optional>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep::grader {
namespace {

using Texts = std::map<std::string, std::string>;

bool is_for_answers(std::string const& name) {
  return name.ends_with(".hpp") && !name.ends_with("_oracle.hpp");
}

Texts headers_in(fs::path const& folder) {
  Texts texts;
  for (auto const& entry : fs::directory_iterator(folder)) {
    auto const name = entry.path().filename().string();
    if (is_for_answers(name) && entry.is_regular_file()) texts[name] = read_file(entry);
  }
  return texts;
}

std::optional<std::string> git(course::Lab const& lab, std::vector<std::string> words) {
  words.insert(words.begin(), {"git", "--no-optional-locks", "-c", "core.quotePath=false"});
  auto const outcome = run({words, lab.folder});
  return outcome.succeeded() ? std::optional(outcome.out) : std::nullopt;
}

// The newest commit that came from the course, so that a student's own commits do not count.
std::string course_commit(course::Lab const& lab) {
  for (auto const* remote : {"upstream/HEAD", "origin/HEAD", "@{upstream}"}) {
    if (auto const base = git(lab, {"merge-base", "HEAD", remote})) return split_lines(*base).at(0);
  }
  return "HEAD";
}

std::optional<Texts> headers_in_git(course::Lab const& lab) {
  auto const root = lab.folder.parent_path().parent_path().parent_path();
  if (!fs::exists(root / ".git") || find_program("git").empty()) return std::nullopt;
  auto const commit = course_commit(lab);
  // A student has no reason to change these, and an author who changes the task must.
  auto const solution = fs::path("../../../solutions") / lab.track / lab.name;
  auto const listed = git(lab, {"ls-tree", "--name-only", commit});
  if (!listed || listed->empty() ||
      !git(lab, {"diff", "--quiet", commit, "--", "check.cpp", "driver.cpp",
                 lab.starter().filename(), solution})) {
    return std::nullopt;
  }
  Texts texts;
  for (auto const& name : split_lines(*listed)) {
    if (!is_for_answers(name)) continue;
    auto const text = git(lab, {"cat-file", "blob", commit + ":./" + name});
    if (!text) return std::nullopt;
    texts[name] = *text;
  }
  return texts;
}

}  // namespace

LabHeaders current_headers(course::Lab const& lab) { return {headers_in(lab.folder), {}}; }

LabHeaders stock_headers(course::Lab const& lab) {
  auto const current = headers_in(lab.folder);
  auto const copies = lab.folder / ".stock";
  LabHeaders stock{
      fs::is_directory(copies) ? headers_in(copies) : headers_in_git(lab).value_or(current), {}};
  auto const without_returns = [](std::string text) {
    std::erase(text, '\r');
    return text;
  };
  for (auto const& [name, text] : current) {
    if (!stock.texts.contains(name) ||
        without_returns(stock.texts[name]) != without_returns(text)) {
      stock.ignored.push_back(name);
    }
  }
  return stock;
}

}  // namespace lockstep::grader
