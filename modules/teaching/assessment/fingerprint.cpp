#include "assessment/fingerprint.hpp"

#include <set>

#include "assessment/tokens.hpp"
#include "support/text.hpp"

namespace lockstep::assessment {
namespace {

using Names = std::set<std::string_view>;

bool is_reserved(std::string_view name) {
  static Names const keywords{
      "alignas",  "alignof",       "and",          "auto",      "bool",
      "break",    "case",          "catch",        "char",      "class",
      "const",    "const_cast",    "consteval",    "constexpr", "continue",
      "decltype", "default",       "delete",       "do",        "double",
      "else",     "enum",          "explicit",     "extern",    "false",
      "float",    "for",           "friend",       "goto",      "if",
      "inline",   "int",           "long",         "mutable",   "namespace",
      "new",      "noexcept",      "not",          "nullptr",   "operator",
      "or",       "private",       "protected",    "public",    "reinterpret_cast",
      "requires", "return",        "short",        "signed",    "sizeof",
      "static",   "static_assert", "static_cast",  "struct",    "switch",
      "template", "this",          "thread_local", "throw",     "true",
      "try",      "typedef",       "typename",     "union",     "unsigned",
      "using",    "virtual",       "void",         "volatile",  "while"};
  return keywords.contains(name) || name.starts_with("KOKKOS_") || name.starts_with("MPI_");
}

bool is_library(std::string_view name) {
  static Names const namespaces{"Kokkos", "KokkosBlas", "KokkosSparse", "comm",
                                "lab",    "lockstep",   "std",          "warp"};
  return namespaces.contains(name);
}

}  // namespace

std::string fingerprint(std::string_view source) {
  auto const tokens = tokenize(source);
  // The index before the first one wraps around, and so is out of range too.
  auto const text_at = [&](std::size_t i) { return i < tokens.size() ? tokens[i].text : ""; };
  auto const is_member = [&](std::size_t i) {
    return text_at(i - 1) == "." || text_at(i - 1) == "->";
  };

  // A member function that the file does not declare, such as extent, is a library's.
  Names own_functions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (text_at(i + 1) == "(" && !is_member(i) && text_at(i - 1) != "::")
      own_functions.insert(text_at(i));
  }

  std::string normalised;
  bool in_library_name = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    auto text = tokens[i].text;
    if (tokens[i].kind == Token::name) {
      in_library_name = (in_library_name && text_at(i - 1) == "::") ||
                        (is_library(text) && text_at(i + 1) == "::");
      bool const is_library_call =
          is_member(i) && text_at(i + 1) == "(" && !own_functions.contains(text);
      if (!in_library_name && !is_library_call && !is_reserved(text)) text = "$";
    } else if (text != "::") {
      in_library_name = false;
      if (tokens[i].kind == Token::string) text = "\"";
    }
    normalised.append(text).push_back(' ');
  }
  return digest(normalised);
}

}  // namespace lockstep::assessment
