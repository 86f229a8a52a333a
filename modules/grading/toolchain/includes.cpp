#include "toolchain/includes.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::toolchain {
namespace {

// A folder may be reached through a link, so each is known by both of its names.
std::vector<std::string> prefixes_of(std::vector<fs::path> const& folders) {
  std::vector<std::string> prefixes;
  for (auto const& folder : folders) {
    prefixes.push_back((folder / "").lexically_normal());
    prefixes.push_back((fs::weakly_canonical(folder) / "").lexically_normal());
  }
  return prefixes;
}

bool starts_with_any(fs::path const& file, std::vector<std::string> const& prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](auto& start) { return file.native().starts_with(start); });
}

// 0 if no line of the answer names the file.
int line_including(std::string const& answer, fs::path const& file) {
  auto const lines = split_lines(answer);
  auto const found = std::ranges::find_if(lines, [&](std::string const& line) {
    return line.find("include") != std::string::npos &&
           line.find("/" + file.filename().string()) != std::string::npos;
  });
  return found == lines.end() ? 0 : static_cast<int>(found - lines.begin()) + 1;
}

}  // namespace

std::vector<fs::path> files_in_rule(std::string const& rule) {
  std::vector<fs::path> files;
  std::string name;
  auto const end_name = [&] {
    if (!name.empty()) files.emplace_back(name);
    name.clear();
  };
  for (auto i = std::min(rule.find(':'), rule.size()) + 1; i < rule.size(); ++i) {
    char const next = i + 1 < rule.size() ? rule[i + 1] : '\0';
    if ((rule[i] == '\\' && (next == ' ' || next == '#')) || (rule[i] == '$' && next == '$')) {
      name += rule[++i];
    } else if (rule[i] == ' ' || rule[i] == '\n' || (rule[i] == '\\' && next == '\n')) {
      end_name();
    } else {
      name += rule[i];
    }
  }
  end_name();
  return files;
}

std::optional<ForbiddenInclude> find_forbidden_include(std::vector<fs::path> const& files,
                                                       std::string const& answer,
                                                       fs::path const& folder,
                                                       IncludeRules const& rules) {
  auto allowed = prefixes_of(rules.allowed);
  std::ranges::copy(prefixes_of({folder}), std::back_inserter(allowed));
  auto const course = prefixes_of({rules.course});
  auto const system = prefixes_of(rules.system);
  for (auto const& spelled : files) {
    auto const whole = folder / spelled;
    bool const goes_up = whole.native().find("/../") != std::string::npos;
    if (!goes_up && starts_with_any(whole, allowed)) continue;
    auto const file = fs::weakly_canonical(whole);
    if (starts_with_any(file, allowed)) continue;
    auto const line = line_including(answer, spelled);
    if (starts_with_any(file, course)) return ForbiddenInclude{spelled, std::max(line, 1)};
    // A site's libraries may include headers from anywhere, and the answer is not to blame for it.
    bool const of_system = starts_with_any(goes_up ? file : whole, system);
    if (!of_system && line > 0) return ForbiddenInclude{spelled, line};
  }
  return std::nullopt;
}

}  // namespace lockstep::toolchain
