// Which of a student's files answers a lab.
#include <fmt/core.h>

#include <algorithm>

#include "course/find_answers.hpp"
#include "submissions/submissions.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

std::string name_of(File const& file) { return file.path.substr(file.path.rfind('/') + 1); }

std::string listing(std::vector<File> const& files) {
  constexpr std::size_t most = 8;
  std::vector<std::string> paths;
  for (auto const& file : files) {
    if (paths.size() <= most) paths.push_back(paths.size() < most ? '"' + file.path + '"' : "more");
  }
  return join(paths, " and ");
}

}  // namespace

Choice choose_answer(Submission const& submission, std::string const& lab,
                     std::string const& starter, std::string const& chosen) {
  if (!submission.refusal.empty()) {
    return {.doubt = fmt::format("The submission was refused: {}.", submission.refusal)};
  }
  std::vector<File> named;
  std::vector<File> near_misses;  // Such as dot_final.cpp and dot.cpp.txt.
  auto const is_starter = [&](File const& file) {
    return split_lines(file.text) == split_lines(starter);
  };
  for (auto const& file : submission.files) {
    auto const is_copy = [&](File const& known) {
      return known.problem == file.problem && split_lines(known.text) == split_lines(file.text);
    };
    if (chosen.empty() ? course::is_named_for(name_of(file), lab) : file.path == chosen) {
      if (std::ranges::none_of(named, is_copy)) named.push_back(file);
    } else if (lower_case(name_of(file)).find(lab) != std::string::npos && !is_starter(file)) {
      near_misses.push_back(file);
    }
  }
  if (named.empty() && !chosen.empty()) {
    return {.doubt = fmt::format("The chosen file \"{}\" is not there. There is {}.", chosen,
                                 near_misses.empty() ? "no other" : listing(near_misses))};
  }
  // The untouched starter in a copy of the course is no rival to a file that was worked on.
  if (chosen.empty() && (named.size() > 1 || !near_misses.empty()))
    std::erase_if(named, is_starter);
  if (named.size() > 1) return {.doubt = listing(named) + " could each be the answer."};
  if (named.empty() && near_misses.empty()) return {};
  if (named.empty()) {
    return {.doubt = fmt::format("No answer is named {}.cpp, but {} may be meant.", lab,
                                 listing(near_misses))};
  }
  if (named[0].problem.empty()) return {named[0]};
  return {.doubt = fmt::format("{} was not read: {}.", listing(named), named[0].problem)};
}

}  // namespace lockstep::submissions
