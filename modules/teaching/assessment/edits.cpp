#include "assessment/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "assessment/tokens.hpp"
#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

// Each function gives the edit that it can make at token `i`, if any.
class EditFinder {
 public:
  explicit EditFinder(std::string const& source) : tokens_(tokenize(source)) {}

  std::size_t size() const { return tokens_.size(); }

  std::optional<Edit> remove_call(std::size_t i) const {
    static std::vector<std::string> const calls{
        "team_barrier", "barrier",   "fence",         "memory_fence", "load_fence",
        "store_fence",  "deep_copy", "MPI_Allreduce", "MPI_Barrier",  "MPI_Bcast",
        "MPI_Sendrecv", "MPI_Wait",  "MPI_Waitall"};
    if (!contains(calls, text(i)) || text(i + 1) != "(") return {};
    auto const first = start_of_name(i);
    auto const last = closing(i + 1);
    if (!contains({";", "{", "}", ")", "else"}, text(first - 1)) || text(last + 1) != ";")
      return {};
    return replace(Edit::synchronisation, first, last, "(void)0",
                   fmt::format("the call of `{}` on line {} is removed", text(i), tokens_[i].line));
  }

  std::optional<Edit> make_plain(std::size_t i) const {
    static std::map<std::string_view, char const*> const updates{
        {"add", "old + (v + ...)"},
        {"sub", "old - (v + ...)"},
        {"or", "old | (v + ...)"},
        {"and", "old & (v + ...)"},
        {"inc", "old + 1"},
        {"increment", "old + 1"},
        {"dec", "old - 1"},
        {"exchange", "(v + ...)"},
        {"max", "old < (v + ...) ? (v + ...) : old"},
        {"min", "old > (v + ...) ? (v + ...) : old"},
        {"compare_exchange",
         "[old](auto expected, auto desired) { return old == expected ? desired : old; }(v...)"}};
    auto operation = text(i);
    if (!operation.starts_with("atomic_") || text(i + 1) != "(") return {};
    operation.remove_prefix(
        std::string_view(operation.starts_with("atomic_fetch_") ? "atomic_fetch_" : "atomic_")
            .size());
    if (!updates.contains(operation)) return {};
    return replace(Edit::synchronisation, start_of_name(i), i,
                   fmt::format("[](auto* p, [[maybe_unused]] auto... v) {{ auto const old = *p; *p "
                               "= {}; return old; }}",
                               updates.at(operation)),
                   fmt::format("the `{}` on line {} becomes a plain read followed by a plain write",
                               text(i), tokens_[i].line));
  }

  std::optional<Edit> double_constant(std::size_t i) const {
    auto const digits = std::string(text(i));
    if (text(i - 1) != "=" || text(i + 1) != ";" || digits.size() > 6 || digits.starts_with('0') ||
        digits.find_first_not_of("0123456789") != std::string::npos || digits == "1") {
      return {};
    }
    auto const doubled = std::to_string(2 * std::stoi(digits));
    return replace(Edit::constant, i, i, doubled,
                   fmt::format("`{}` on line {} is twice the size, {} in place of {}", text(i - 2),
                               tokens_[i].line, doubled, digits));
  }

  std::optional<Edit> assign_instead(std::size_t i) const {
    if (text(i) != "+" || text(i + 1) != "=" || text(end_of_expression(i)) != ";" ||
        !is_only_on_line(i, "+", "="))
      return {};
    return replace(Edit::operation, i, i, "",
                   fmt::format("the `+=` on line {} becomes `=`", tokens_[i].line));
  }

  std::optional<Edit> widen_bound(std::size_t i) const {
    bool const starts_condition = text(i - 2) == ";" || (text(i - 2) == "(" && text(i - 3) == "if");
    if (text(i) != "<" || !starts_condition || contains({"<", "="}, text(i + 1)) ||
        !is_only_on_line(i, "<", ""))
      return {};
    return replace(Edit::operation, i, i,
                   "<=", fmt::format("the `<` on line {} becomes `<=`", tokens_[i].line));
  }

 private:
  // An index before the first one wraps around, and so is out of range too.
  std::string_view text(std::size_t i) const { return i < size() ? tokens_[i].text : ""; }

  // Goes back over qualifiers, as in Kokkos::fence and team.team_barrier.
  std::size_t start_of_name(std::size_t i) const {
    while (i >= 2 && contains({"::", ".", "->"}, text(i - 1)) && tokens_[i - 2].kind == Token::name)
      i -= 2;
    return i;
  }

  std::size_t closing(std::size_t open) const {
    int depth = 0;
    for (auto i = open; i < size(); ++i) {
      if (text(i) == "(") ++depth;
      if (text(i) == ")" && --depth == 0) return i;
    }
    return size();
  }

  std::size_t end_of_expression(std::size_t i) const {
    while (i < size() && text(i) != ";" && text(i) != ")")
      i = (text(i) == "(" ? closing(i) : i) + 1;
    return i;
  }

  // A question names an operator by its line, so the line must have only one.
  bool is_only_on_line(std::size_t i, std::string_view first, std::string_view second) const {
    auto const is_another = [&](std::size_t other) {
      return text(other) == first && (second.empty() || text(other + 1) == second);
    };
    for (auto other = i - 1; other < size() && tokens_[other].line == tokens_[i].line; --other) {
      if (is_another(other)) return false;
    }
    for (auto other = i + 1; other < size() && tokens_[other].line == tokens_[i].line; ++other) {
      if (is_another(other)) return false;
    }
    return true;
  }

  Edit replace(Edit::Kind kind, std::size_t first, std::size_t last, std::string replacement,
               std::string description) const {
    auto const offset = tokens_[first].offset;
    return {kind, std::move(description), offset, tokens_[last].offset + text(last).size() - offset,
            std::move(replacement)};
  }

  std::vector<Token> tokens_;
};

}  // namespace

std::string Edit::applied_to(std::string source) const {
  auto const line_ends = std::ranges::count(source.substr(offset, length), '\n');
  return source.replace(offset, length, replacement + std::string(line_ends, '\n'));
}

std::vector<Edit> possible_edits(std::string const& source) {
  EditFinder const finder(source);
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < finder.size(); ++i) {
    for (auto const find :
         {&EditFinder::remove_call, &EditFinder::make_plain, &EditFinder::double_constant,
          &EditFinder::assign_instead, &EditFinder::widen_bound}) {
      if (auto const edit = (finder.*find)(i)) edits.push_back(*edit);
    }
  }
  return edits;
}

}  // namespace lockstep::assessment
