// Which of a student's files answers a lab.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "course/find_answers.hpp"
#include "submissions/student_files.hpp"
#include "submissions/submissions.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

bool has(std::string const& text, std::string const& part) {
  return text.find(part) != std::string::npos;
}

bool is_same_text(std::string const& one, std::string const& other) {
  return one == other || split_lines(one) == split_lines(other);
}

bool looks_like_code(File const& file) {
  return is_source(file.name()) || is_header(file.name()) || has(file.text, "Kokkos::") ||
         has(file.text, "#include") || has(file.text, "lab::");
}

// By its name, or by the header that it includes.
bool points_at(File const& file, std::string const& lab) {
  return !is_header(file.name()) && (has(lower_case(file.name()), lab) ||
                                     (looks_like_code(file) && has(file.text, lab + ".hpp")));
}

bool belongs_to(File const& file, std::string const& lab) {
  return course::is_named_for(file.name(), lab) || file.name() == lab + ".hpp" ||
         (is_header(file.name()) && ("/" + file.path).ends_with("/" + lab + "/" + file.name()));
}

bool defines_main(std::string const& text) {
  for (auto line : split_lines(text)) {
    line = line.substr(0, line.find("//"));
    std::erase_if(line, [](unsigned char letter) { return std::isspace(letter) != 0; });
    if (has(line, "intmain(") || line.starts_with("main(") || line.starts_with("automain("))
      return true;
  }
  return false;
}

// A submission's files, as one lab sees them. Identical copies count once.
struct Sorted {
  std::vector<File> named;        // Such as dot.cpp and dot (2).cpp.
  std::vector<File> near_misses;  // Such as dot_final.cpp and dot.txt.
  std::vector<File> other_code;   // Changed headers, helper files, lab1.cpp.
  std::vector<File> other_files;
  bool answers_another_lab = false;
};

Sorted sort_files(Submission const& submission, Expected const& expected) {
  Sorted sorted;
  auto const add = [](File const& file, std::vector<File>& to) {
    auto const is_copy = [&](File const& known) {
      return known.problem == file.problem && is_same_text(known.text, file.text);
    };
    if (std::ranges::none_of(to, is_copy)) to.push_back(file);
  };
  for (auto const& file : submission.files) {
    auto const name = file.name();
    auto const any_lab = [&](auto const& test) { return std::ranges::any_of(expected.labs, test); };
    auto const own_header = name.substr(0, name.rfind('.')) + ".hpp";
    if (course::is_named_for(name, expected.lab)) {
      add(file, sorted.named);
    } else if (expected.is_stock(file) || (file.text.empty() && file.problem.empty())) {
      continue;
    } else if (is_source(name) && has(file.text, '"' + expected.lab + ".hpp\"")) {
      add(file, sorted.near_misses);  // Perhaps two answers in one file.
    } else if (any_lab([&](auto& lab) { return lab != expected.lab && belongs_to(file, lab); }) ||
               lower_case(name).starts_with("quiz-")) {
      sorted.answers_another_lab = true;
    } else if (points_at(file, expected.lab)) {
      add(file, sorted.near_misses);
    } else if (any_lab([&](auto& lab) { return points_at(file, lab); })) {
      sorted.answers_another_lab = true;
    } else if (is_source(name) && has(file.text, own_header) && has(file.text, "lab::") &&
               std::ranges::count(submission.files, own_header, &File::name) == 0) {
      sorted.answers_another_lab = true;  // One of another assignment.
    } else {
      add(file, looks_like_code(file) ? sorted.other_code : sorted.other_files);
    }
  }
  return sorted;
}

Choice doubt_about(std::vector<File> const& files, std::string const& doubt, bool is_weak = false) {
  std::string contents;
  for (auto const& file : files) {
    contents += file.text + file.problem;
  }
  return {.doubt = doubt, .is_weak = is_weak, .sha256 = digest(contents)};
}

Choice answer_in(File const& file, Sorted const& sorted, Expected const& expected) {
  if (!file.problem.empty()) {
    return doubt_about({file}, fmt::format("{} was not read: {}.", listing({file}), file.problem));
  }
  Choice choice{.answer = file, .is_weak = expected.is_stock(file), .sha256 = digest(file.text)};
  auto helpers = sorted.other_code;
  std::erase(helpers, file);
  if (!helpers.empty()) {
    choice.if_uncompiled = fmt::format(
        "It does not compile by itself with the lab's own headers. It came with {}, which it may "
        "need.",
        listing(helpers));
  }
  if (defines_main(file.text))
    choice.if_wrong = "It has a main function, which an answer must not have.";
  return choice;
}

}  // namespace

std::string listing(std::vector<File> const& files) {
  constexpr std::size_t most = 8;
  std::vector<std::string> paths;
  for (auto const& file : files) {
    if (paths.size() <= most) paths.push_back(paths.size() < most ? '"' + file.path + '"' : "more");
  }
  return join(paths, " and ");
}

bool Expected::is_stock(File const& file) const {
  auto const original = stock.find(file.name());
  return file.problem.empty() &&
         (is_same_text(file.text, starter) ||
          (original != stock.end() && is_same_text(file.text, original->second)));
}

Expected expected_for(course::Lab const& lab, std::vector<std::string> const& labs) {
  Expected expected{lab.name, read_file(lab.starter()), {}, labs};
  for (auto const& entry : fs::directory_iterator(lab.folder)) {
    auto const name = entry.path().filename().string();
    if (entry.path() != lab.answer() && (is_source(name) || is_header(name))) {
      expected.stock[name] = read_file(entry);
    }
  }
  return expected;
}

Choice choose_answer(Submission const& submission, Expected const& expected,
                     std::string const& chosen) {
  if (!submission.refusal.empty()) {
    return doubt_about({{"", submission.refusal}},
                       fmt::format("The submission was refused: {}.", submission.refusal));
  }
  auto sorted = sort_files(submission, expected);
  if (!chosen.empty()) {
    auto const file = std::ranges::find(submission.files, chosen, &File::path);
    if (file != submission.files.end()) return answer_in(*file, sorted, expected);
    return doubt_about(
        submission.files,
        fmt::format("The chosen file \"{}\" is not there. There is {}.", chosen,
                    submission.files.empty() ? "no other" : listing(submission.files)));
  }

  auto& [named, near_misses, other_code, other_files, answers_another_lab] = sorted;
  std::vector<File> other_sources;
  std::ranges::copy_if(other_code, std::back_inserter(other_sources), [&](File const& file) {
    return !is_header(file.name()) || expected.stock.contains(file.name());
  });
  // An unchanged starter is ignored when there is a file that was worked on.
  if (named.size() > 1 || !near_misses.empty() || !other_sources.empty()) {
    std::erase_if(named, [&](File const& file) { return expected.is_stock(file); });
  }
  if (named.size() > 1) return doubt_about(named, listing(named) + " could each be the answer.");
  if (named.size() == 1) {
    auto choice = answer_in(named[0], sorted, expected);
    std::erase_if(near_misses, [&](File const& file) {
      return !looks_like_code(file) || is_same_text(file.text, sorted.named[0].text);
    });
    if (!near_misses.empty()) {
      choice.if_short =
          fmt::format("{} was graded, but {} may be meant.", listing(named), listing(near_misses));
    }
    return choice;
  }
  if (answers_another_lab) other_files.clear();  // Such as a report.
  for (auto const* files : {&near_misses, &other_sources, &other_files}) {
    if (files->empty()) continue;
    return doubt_about(*files,
                       fmt::format("No answer is named {}.cpp, but {} may be meant.", expected.lab,
                                   listing(*files)),
                       files != &near_misses || std::ranges::none_of(*files, looks_like_code));
  }
  return {};
}

}  // namespace lockstep::submissions
