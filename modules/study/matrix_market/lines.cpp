#include "matrix_market/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep::matrix_market {
namespace {

constexpr std::string_view no_break_space = "\xc2\xa0";
constexpr std::string_view blanks = " \t";

// Fortran writes a plus sign, and D before an exponent.
std::optional<double> to_number(std::string_view word) {
  std::string text(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
  std::ranges::replace_if(
      text, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
  double value = 0;
  auto const* const end = text.data() + text.size();
  auto const [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return {};
  return value;
}

}  // namespace

std::string in_quotes(std::string_view word) {
  constexpr std::size_t longest = 40;
  return fmt::format("\"{}{}\"", word.substr(0, longest), word.size() > longest ? "..." : "");
}

Lines::Lines(std::string_view text, std::string name) : rest_(text), name_(std::move(name)) {
  if (rest_.starts_with("\x1f\x8b") || rest_.starts_with("PK\x03")) {
    reject("This is a compressed archive. Unpack it, and name the .mtx file inside.");
  }
  // A file may be very large, so it is copied only if decoding changes its first bytes.
  auto const start = rest_.substr(0, 1024);
  try {
    if (decode_text(start, name_) != start) rest_ = decoded_ = decode_text(rest_, name_);
  } catch (InputError const&) {
    reject("This is an archive, or not text at all. Save the matrix as plain UTF-8 text.");
  }
}

bool Lines::next_not_blank() {
  words_.clear();
  while (words_.empty() && !rest_.empty()) {
    auto const line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++number_;
    for (auto begin = line.find_first_not_of(blanks); begin != std::string_view::npos;) {
      auto const end = line.find_first_of(blanks, begin);
      words_.push_back(line.substr(begin, end - begin));
      begin = line.find_first_not_of(blanks, end);
    }
  }
  return !words_.empty();
}

bool Lines::next_data() {
  while (next_not_blank()) {
    words_.erase(
        std::ranges::find_if(words_, [](auto word) { return word[0] == '%' || word[0] == '#'; }),
        words_.end());
    if (!words_.empty()) return true;
  }
  return false;
}

void Lines::require_words(std::size_t count, std::string const& form) const {
  if (words_.size() == count) return;
  bool const punctuated = words_[0].find_first_of(",;") != std::string_view::npos;
  reject(fmt::format("This line should be \"{}\", but it has {} word{}.{}", form, words_.size(),
                     words_.size() == 1 ? "" : "s",
                     punctuated ? " Separate numbers with spaces, not commas or semicolons." : ""));
}

// NumPy and MATLAB save whole numbers as 1.0000e+00.
std::size_t Lines::whole_number(std::size_t word, std::string const& what, std::size_t least,
                                std::size_t most) const {
  auto const value = to_number(words_[word]);
  if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    reject(fmt::format("The {} is {}. It must be a whole number from {} to {}.{}", what,
                       in_quotes(words_[word]), least, most,
                       value == 0.0 ? " Matrix Market counts from 1, not 0." : ""));
  }
  return static_cast<std::size_t>(*value);
}

double Lines::real_number(std::size_t word) const {
  auto const value = to_number(words_[word]);
  if (!value) {
    bool const comma = words_[word].find(',') != std::string_view::npos;
    reject(fmt::format("The value {} is not a number that a double can hold.{}",
                       in_quotes(words_[word]),
                       comma ? " Write it with a decimal point and no commas." : ""));
  }
  return *value;
}

void Lines::reject(std::string const& problem) const {
  bool const pasted = std::ranges::any_of(
      words_, [](auto word) { return word.find(no_break_space) != std::string_view::npos; });
  throw InputError(fmt::format("{}:{}: {}{}", name_, std::max<std::size_t>(number_, 1), problem,
                               pasted ? " The line has no-break spaces. Use plain ones." : ""));
}

}  // namespace lockstep::matrix_market
