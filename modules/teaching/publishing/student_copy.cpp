#include <algorithm>
#include <cctype>
#include <set>

#include "publishing/publishing.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::publishing {
namespace {

// Only these go out, so that nothing which an instructor keeps beside them can.
constexpr auto shared_paths = {"lab",
                               "CMakeLists.txt",
                               "CMakePresets.json",
                               "README.md",
                               "LICENSE",
                               "environment.yml",
                               "site.toml",
                               ".clang-format",
                               ".clangd",
                               ".devcontainer",
                               ".gitattributes",
                               ".gitignore",
                               "cmake",
                               "docs",
                               "examples",
                               "modules",
                               "quizzes",
                               "scripts",
                               "slides",
                               "zoo",
                               "tests/CMakeLists.txt",
                               "tests/harness",
                               "tests/self_check"};

std::string bare_code(std::string const& text) {
  std::string code;
  for (auto const& line : split_lines(text)) {
    code += line.substr(0, line.find("//"));
  }
  std::erase_if(code, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return code;
}

// An editor's backup of the instructor's own answer would give it away.
bool is_litter(fs::path const& path) {
  auto const name = path.filename().string();
  return name.ends_with('~') || name.starts_with('#') ||
         contains({".bak", ".orig", ".rej", ".swp", ".part"}, path.extension().string());
}

// Cuts ever more lines from "hints" on, until what is left is the same lab without them.
std::string without_hints(course::Lab const& lab) {
  auto const lines = split_lines(read_file(lab.folder / "lab.toml"));
  TemporaryFolder const trial;
  for (auto first = lines.begin(); first != lines.end(); ++first) {
    if (!bare_code(*first).starts_with("hints=")) continue;
    for (auto last = first; last != lines.end(); ++last) {
      std::vector kept(lines.begin(), first);
      kept.insert(kept.end(), last + 1, lines.end());
      auto text = join(kept, "\n") + "\n";
      write_file(trial.path() / "lab.toml", text);
      try {
        if (course::read_lab(trial.path()).hints.empty()) return text;
      } catch (InputError const&) {
        continue;
      }
    }
  }
  throw InputError(display_path(lab.folder / "lab.toml") +
                   ": the hints could not be taken out. Start their line with hints = [");
}

}  // namespace

Bundle student_copy(course::Course const& course, course_file::CourseFile const& syllabus) {
  Bundle copy;
  for (auto const* path : shared_paths) {
    copy.merge(read_bundle(course.root / path, course.root));
  }
  std::set<std::string> secrets;
  for (auto const& [name, text] : read_bundle(course.root / "solutions", course.root)) {
    if (name.ends_with(".cpp")) secrets.insert(bare_code(text));
  }
  std::vector<std::string> answers;
  for (auto const& task : syllabus.tasks) {
    copy.merge(read_bundle(task.lab.folder, course.root));
    answers.push_back(task.lab.answer().filename());
    if (!task.private_cases.empty()) secrets.insert(bare_code(task.private_cases));
  }
  std::erase_if(copy, [&](auto const& file) {
    fs::path const path = file.first;
    bool const is_example = path.parent_path() == "examples/submission";
    return is_litter(path) || path.filename() == "tuned.cpp" ||
           secrets.contains(bare_code(file.second)) ||
           (is_example && !contains(answers, path.filename().string()));
  });

  for (auto const& task : syllabus.tasks) {
    auto const folder = task.lab.folder.lexically_relative(course.root);
    copy[folder / task.lab.answer().filename()] = read_file(task.lab.starter());
    if (!task.hints && !task.lab.hints.empty()) copy[folder / "lab.toml"] = without_hints(task.lab);
  }
  if (std::ranges::none_of(
          copy, [](auto& file) { return file.first.starts_with("examples/submission/"); })) {
    copy["examples/submission/" + answers.at(0)] = read_file(syllabus.tasks[0].lab.starter());
  }
  return copy;
}

}  // namespace lockstep::publishing
