#include "course/find_answers.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::course {

bool is_passed_over(std::string const& name, bool beside_labs) {
  return name.starts_with('.') || name == "__MACOSX" ||
         (beside_labs &&
          contains({"solutions", "examples", "build", "modules", "tests", "slides"}, name));
}

bool is_named_for(std::string const& file_name, std::string const& lab) {
  // Browsers add " (2)" to a name that is taken, and Canvas adds "-1" or a UUID.
  auto const pattern =
      lab +
      "*(-+([0-9])|?( "
      ")[(]+([0-9])[)]|-+([0-9a-f])-+([0-9a-f])-+([0-9a-f])-+([0-9a-f])-+([0-9a-f])).cpp";
  return fnmatch(pattern.c_str(), file_name.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

std::vector<fs::path> source_files_under(fs::path const& folder) {
  if (!fs::is_directory(folder)) {
    throw InputError(
        fmt::format("There is no folder {}. Check the path, and unpack an archive first.",
                    display_path(folder)));
  }
  std::vector<fs::path> files;
  fs::recursive_directory_iterator walk(folder, fs::directory_options::skip_permission_denied);
  for (auto const& entry : walk) {
    if (entry.is_directory() &&
        is_passed_over(entry.path().filename(), fs::exists(entry.path().parent_path() / "labs"))) {
      walk.disable_recursion_pending();
    }
    if (entry.is_regular_file() && lower_case(entry.path().extension().string()) == ".cpp") {
      files.push_back(entry);
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<fs::path> answers_among(std::vector<fs::path> const& files, std::string const& lab) {
  std::vector<fs::path> answers;
  std::vector<std::string> texts;
  for (auto const& file : files) {
    if (!is_named_for(file.filename(), lab)) continue;
    auto text = read_file(file, most_answer_bytes);
    if (contains(texts, text)) continue;
    texts.push_back(std::move(text));
    answers.push_back(file);
  }
  return answers;
}

}  // namespace lockstep::course
