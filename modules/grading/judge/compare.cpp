#include "judge/compare.hpp"

#include "judge/setting.hpp"
#include "judge/verdict.hpp"

namespace lockstep::judge {
namespace {

struct Pattern {
  std::size_t wrong = 0;
  std::size_t first = 0;
  std::size_t untouched = 0;
  std::size_t zero = 0;
  std::size_t from_garbage = 0;
};

bool is_poison(Differences const& differences, std::size_t index) {
  auto const& array = differences.array;
  auto const bytes =
      std::string_view{array.bytes}.substr(index * array.type.bytes, array.type.bytes);
  auto const poison = wire::poison_byte(array.type);
  // Arithmetic keeps a NaN's payload, whose middle is the same in an output and in a guard zone.
  if (array.type.kind == 'f') return std::isnan(differences.got(index)) && bytes[1] == poison;
  return bytes.find_first_not_of(poison) == std::string_view::npos;
}

// Adding to a poisoned integer changes only its low bytes.
bool grew_from_poison(wire::Array const& array, std::size_t index) {
  return array.type.kind != 'f' && array.type.bytes >= 4 &&
         array.bytes[(index + 1) * array.type.bytes - 1] == wire::poison_byte(array.type);
}

Pattern pattern_of(Differences const& differences) {
  Pattern pattern;
  for (std::size_t i = 0; i < differences.count; ++i) {
    if (differences.agree(i, i)) continue;
    if (pattern.wrong++ == 0) pattern.first = i;
    pattern.untouched += is_poison(differences, i) ? 1 : 0;
    pattern.from_garbage += grew_from_poison(differences.array, i) ? 1 : 0;
    pattern.zero += differences.got(i) == 0 ? 1 : 0;
  }
  return pattern;
}

bool is_shifted(Differences const& differences, bool early) {
  for (std::size_t i = 1; i < differences.count; ++i) {
    if (!(early ? differences.agree(i - 1, i) : differences.agree(i, i - 1))) return false;
  }
  return differences.count > 3;
}

std::string cause_of(Differences const& differences, Pattern const& pattern) {
  bool const only_the_end = pattern.first > 0 && pattern.first + pattern.wrong == differences.count;
  bool const floating = differences.array.type.kind == 'f';
  if (pattern.untouched == pattern.wrong && only_the_end) {
    return "the end still holds the garbage that it arrived with, so a range stops short";
  }
  if (pattern.untouched == pattern.wrong) {
    return floating ? "these values were never written, or were computed from garbage: outputs "
                      "arrive holding NaN, and so does the memory around each input"
                    : "these values were never written: they hold the garbage they arrived with";
  }
  if (pattern.from_garbage == pattern.wrong) {
    return "your code adds to the output without clearing it, and it arrives holding garbage";
  }
  if (is_shifted(differences, true)) return "each value is the one that belongs in the next place";
  if (is_shifted(differences, false)) return "each value is the one that belongs one place earlier";
  if (pattern.zero == differences.count) return "nothing was computed or copied: the result is 0";
  if (only_the_end && pattern.wrong < 64) return "only the end is wrong, so look at the last step";
  return {};
}

std::string element_name(Differences const& differences, std::size_t index) {
  auto const& extents = differences.array.extents;
  std::string indices;
  for (auto k = extents.size(); k-- > 0; index /= extents[k]) {
    indices = fmt::format("{}{}{}", k > 0 ? ", " : "", index % extents[k], indices);
  }
  return fmt::format("{}{}{}", differences.name, extents.empty() ? "" : "(" + indices + ")",
                     ranks() > 1 ? fmt::format(" on rank {}", differences.rank) : "");
}

}  // namespace

void fail_with(Differences const& differences) {
  auto const pattern = pattern_of(differences);
  auto message = fmt::format("{}: {}", element_name(differences, pattern.first),
                             differences.describe(pattern.first));
  if (differences.count > 1) {
    message += fmt::format(" ({} of {} values {})", pattern.wrong, differences.count,
                           pattern.wrong == 1 ? "differs" : "differ");
  }
  fail("wrong_answer", message, cause_of(differences, pattern));
}

}  // namespace lockstep::judge
