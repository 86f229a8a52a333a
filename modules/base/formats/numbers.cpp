#include "formats/numbers.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "support/text.hpp"

namespace lockstep::numbers {
namespace {

bool matches(char const* pattern, std::string const& text) {
  return fnmatch(pattern, text.c_str(), FNM_EXTMATCH) == 0;
}

std::vector<double> plain_readings(std::string const& text) {
  std::vector<double> found;
  if (text.size() > 40) return found;
  auto const add = [&](std::string digits, char thousands_mark) {
    std::erase(digits, thousands_mark);
    std::replace(digits.begin(), digits.end(), ',', '.');
    found.push_back(std::strtod(digits.c_str(), nullptr));
  };
  if (matches("?(-)[1-9]?([0-9])?([0-9])+(,[0-9][0-9][0-9])?(.+([0-9]))", text)) add(text, ',');
  if (matches("?(-)[1-9]?([0-9])?([0-9])+( [0-9][0-9][0-9])?([.,]+([0-9]))", text)) add(text, ' ');
  if (matches("?(-)[1-9]?([0-9])?([0-9])+(.[0-9][0-9][0-9]),+([0-9])", text)) add(text, '.');
  if (matches("?([-+])@(+([0-9])?([.,]*([0-9]))|[.,]+([0-9]))?([eE]?([-+])+([0-9]))", text)) {
    add(text, ' ');
  }
  return found;
}

std::vector<double> times(std::vector<double> numbers, double factor) {
  for (auto& number : numbers) {
    number *= factor;
  }
  std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
  return numbers;
}

}  // namespace

std::string trimmed(std::string const& text) {
  auto plain = text;
  for (std::string const space : {"\u00a0", "\u202f", "\t"}) {
    for (auto at = plain.find(space); at != std::string::npos; at = plain.find(space, at)) {
      plain.replace(at, space.size(), " ");
    }
  }
  auto const first = plain.find_first_not_of(" \r\n");
  if (first == std::string::npos) return "";
  return plain.substr(first, plain.find_last_not_of(" \r\n") + 1 - first);
}

std::vector<double> readings(std::string const& text) {
  auto number = trimmed(text);
  double factor = 1;
  if (number.ends_with('%')) {
    number.pop_back();
    factor = 0.01;
  }
  auto const slash = number.find('/');
  if (slash != std::string::npos) {
    auto const below = plain_readings(trimmed(number.substr(slash + 1)));
    if (below.empty() || below[0] == 0 || !std::isfinite(below[0])) return {};
    factor /= below[0];
  }
  return times(plain_readings(trimmed(number.substr(0, slash))), factor);
}

std::optional<double> unambiguous(std::string const& text) {
  if (text.find_first_not_of("0123456789.,") != std::string::npos) return {};
  if (matches("[1-9]?([0-9])?([0-9])[.,][0-9][0-9][0-9]", text)) return {};
  auto const found = plain_readings(text);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<double> byte_readings(std::string const& text) {
  auto const lower = lower_case(trimmed(text));
  std::vector<std::pair<std::string, double>> const units{
      {"kib", 0x1p10}, {"kb", 0x1p10}, {"k", 0x1p10}, {"mib", 0x1p20},
      {"gib", 0x1p30}, {"mb", 1e6},    {"gb", 1e9}};
  for (auto const& [unit, bytes] : units) {
    if (lower.ends_with(unit)) {
      return times(readings(lower.substr(0, lower.size() - unit.size())), bytes);
    }
  }
  return readings(text);
}

std::string shown(double number) {
  bool const in_full = std::abs(number) >= 1000 && std::abs(number) < 1e18;
  return in_full ? fmt::format("{:.0f}", number) : fmt::format("{:.4g}", number);
}

std::string percent(double share) { return shown(100 * share) + "%"; }

}  // namespace lockstep::numbers
