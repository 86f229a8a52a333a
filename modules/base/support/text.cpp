#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "support/error.hpp"

namespace lockstep {
namespace {

// Swapping two neighbours counts as one edit, because it is the commonest slip.
std::size_t edit_distance(std::string const& a, std::string const& b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

std::size_t distance_between(std::string_view name, std::string const& candidate) {
  auto const typed = lower_case(name.substr(0, 100));
  auto const known = lower_case(candidate);
  auto const edits = edit_distance(typed, known);
  // "hist" is nearer to "histogram" than to "dot".
  bool const shortened = typed.size() >= 3 && known.starts_with(typed);
  return shortened ? std::min<std::size_t>(edits, 1) : edits;
}

// Each name once, on lines that fit a terminal.
std::string listed(std::vector<std::string> const& names) {
  constexpr std::size_t columns = 100;
  std::vector<std::string> lines;
  for (auto const& name : std::set(names.begin(), names.end())) {
    if (lines.empty() || lines.back().size() + name.size() + 2 > columns) lines.emplace_back();
    lines.back() += "  " + name;
  }
  return join(lines, "\n");
}

}  // namespace

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    auto const end = std::min(text.find('\n'), text.size());
    auto line = text.substr(0, end);
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.emplace_back(line);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string join(std::vector<std::string> const& parts, std::string_view separator) {
  std::string text;
  for (auto const& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (auto& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

bool contains(std::vector<std::string> const& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string nearest_name(std::string_view name, std::vector<std::string> const& candidates) {
  auto const distance = [&](std::string const& candidate) {
    return distance_between(name, candidate);
  };
  auto const nearest =
      std::min_element(candidates.begin(), candidates.end(),
                       [&](auto const& a, auto const& b) { return distance(a) < distance(b); });
  return nearest == candidates.end() ? "" : *nearest;
}

void require_known(std::string_view what, std::string_view name,
                   std::vector<std::string> const& known) {
  if (contains(known, name)) return;
  auto message = fmt::format("There is no {} \"{}\".", what, printable(name));
  if (known.empty()) throw InputError(message);
  auto const nearest = nearest_name(name, known);
  // With more than a third of the letters to change, it is another word and no slip.
  bool const is_slip =
      distance_between(name, nearest) <= std::max<std::size_t>(1, nearest.size() / 3);
  message +=
      is_slip ? fmt::format(" Did you mean \"{}\"?", nearest) : " Choose from:\n" + listed(known);
  throw InputError(message);
}

std::string printable(std::string_view bytes) {
  std::string text(bytes);
  std::erase_if(text, [](unsigned char byte) {
    return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f;
  });
  return nlohmann::json::parse(json_string(text));  // The JSON library repairs UTF-8.
}

std::string json_string(std::string_view bytes) {
  return nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string shell_word(std::string_view word) {
  auto const plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+=.,/:@%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string quoted = "'";
  for (auto const letter : word) {
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  }
  return quoted + "'";
}

}  // namespace lockstep
