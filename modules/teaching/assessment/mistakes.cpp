#include "assessment/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "assessment/tokens.hpp"
#include "course/variants.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_lines = 70;  // One printed page.

// Without comments or empty lines.
Lines code_lines(std::string const& source) {
  std::string blanked(source.size(), ' ');
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '\n') blanked[i] = '\n';
  }
  for (auto const& token : tokenize(source)) {
    blanked.replace(token.offset, token.text.size(), token.text);
  }
  auto lines = split_lines(blanked);
  for (auto& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
  }
  std::erase(lines, "");
  return lines;
}

std::string place_of(Lines const& wrong, Lines const& right, std::string const& blamed) {
  auto const first = std::ranges::mismatch(wrong, right).in1 - wrong.begin() + 1;
  auto const last = wrong.rend() -
                    std::mismatch(wrong.rbegin(), wrong.rend(), right.rbegin(), right.rend()).first;
  auto text = last < first ? fmt::format("Something is missing before line {}.", first)
              : last == first
                  ? fmt::format("It differs from the solution in line {}.", first)
                  : fmt::format("It differs from the solution within lines {} to {}.", first, last);
  auto const has_blamed = [&](auto const& line) { return line.find(blamed) != std::string::npos; };
  if (!blamed.empty() && std::ranges::count_if(wrong, has_blamed) == 1) {
    text += fmt::format(" The finding names line {}.",
                        std::ranges::find_if(wrong, has_blamed) - wrong.begin() + 1);
  }
  return text;
}

// By a digest, which shuffles them.
std::map<std::string, Mistake> mistakes_of(course::Course const& course, course::Lab const& lab,
                                           std::string const& salt) {
  std::map<std::string, Mistake> mistakes;
  if (!fs::exists(course.solution_folder(lab) / "variants.toml")) return mistakes;
  auto const right = code_lines(read_text(course.solution(lab)));
  auto const header = lab.folder / (lab.name + ".hpp");
  for (auto const& variant : course::variants_of(course, lab)) {
    auto const wrong = code_lines(variant.text);
    // Whether code is too slow depends on the machine, and cannot be seen on paper.
    if (variant.right || variant.kind == "slow" || wrong.size() > most_lines) continue;
    auto kind = variant.kind;
    std::ranges::replace(kind, '_', ' ');
    mistakes[digest(salt + variant.name)] = {
        lab.name,
        lab.title,
        fs::exists(header) ? read_text(header) : "",
        join(wrong, "\n"),
        {{1, "Finds the place. " + place_of(wrong, right, variant.at)},
         {1, fmt::format(
                 "Says what happens. On the preset `{}`, the finding is \"{}\"{}. {}",
                 variant.preset, kind,
                 variant.says.empty() ? "" : fmt::format(", with the words \"{}\"", variant.says),
                 variant.why)},
         {1, "Gives a change that would fix it."}}};
  }
  return mistakes;
}

}  // namespace

std::vector<std::vector<Mistake>> draw_mistakes(course::Course const& course,
                                                std::vector<course::Lab> const& labs,
                                                std::size_t count, std::size_t versions, int seed) {
  std::vector<std::vector<Mistake>> drawn(versions);
  if (count == 0) return drawn;
  std::map<std::string, std::map<std::string, Mistake>> shuffled;
  for (auto const& lab : labs) {
    auto const salt = digest(fmt::format("{} {}", lab.name, seed));
    shuffled[salt] = mistakes_of(course, lab, salt);
  }
  // Labs with a mistake for every version come first, so that the versions ask about the same labs.
  std::vector<std::map<std::string, Mistake>> unused;
  for (auto const& [place, mistakes] : shuffled) {
    unused.push_back(mistakes);
  }
  std::stable_partition(unused.begin(), unused.end(),
                        [&](auto const& mistakes) { return mistakes.size() >= versions; });
  for (auto& version : drawn) {
    for (auto& mistakes : unused) {
      if (version.size() < count && !mistakes.empty())
        version.push_back(mistakes.extract(mistakes.begin()).mapped());
    }
    if (version.size() < count) {
      throw InputError(fmt::format(
          "These labs have too few wrong answers in solutions/ for {} in each of {} versions. "
          "A version takes at most one from each lab. Name more --labs, or ask for fewer "
          "--mistakes.",
          count, versions));
    }
  }
  return drawn;
}

}  // namespace lockstep::assessment
