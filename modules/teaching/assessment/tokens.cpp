#include "assessment/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace lockstep::assessment {
namespace {

using Text = std::string_view;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_name(char letter) {
  auto const byte = static_cast<unsigned char>(letter);
  return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

// The functions below give the length of what `text` starts with.

std::size_t through(Text text, Text end, std::size_t from) {
  auto const at = text.find(end, from);
  return at == Text::npos ? text.size() : at + end.size();
}

std::size_t line_comment(Text text) {
  for (std::size_t length = 0;;) {
    length = through(text, "\n", length);
    auto const so_far = text.substr(0, length);
    if (length == text.size() || !(so_far.ends_with("\\\n") || so_far.ends_with("\\\r\n"))) {
      return length;
    }
  }
}

std::size_t layout(Text text) {
  if (text.starts_with("//")) return line_comment(text);
  if (text.starts_with("/*")) return through(text, "*/", 2);
  if (text.starts_with("\xEF\xBB\xBF")) return 3;
  return std::isspace(static_cast<unsigned char>(text[0])) != 0 || text[0] == '\\' ? 1 : 0;
}

std::size_t quoted(Text text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != text[0] && text[length] != '\n') {
    length += text[length] == '\\' ? 2 : 1;
  }
  return std::min(length + 1, text.size());
}

std::size_t raw_string(Text text) {
  auto const open = std::min(text.find('('), text.size());
  return through(text, ")" + std::string(text.substr(2, open - 2)) + '"', open);
}

std::size_t word(Text text, bool is_number) {
  auto const goes_on = [&](char letter) {
    return is_in_name(letter) || (is_number && (letter == '.' || letter == '\''));
  };
  return std::ranges::find_if_not(text, goes_on) - text.begin();
}

std::pair<Token::Kind, std::size_t> first_token(Text text) {
  if (text.starts_with("R\"")) return {Token::string, raw_string(text)};
  if (text[0] == '"') return {Token::string, quoted(text)};
  if (text[0] == '\'') return {Token::character, quoted(text)};
  if (is_digit(text[0])) return {Token::number, word(text, true)};
  if (is_in_name(text[0])) return {Token::name, word(text, false)};
  return {Token::symbol, text.starts_with("::") || text.starts_with("->") ? 2 : 1};
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  int line = 1;
  for (std::size_t offset = 0; offset < source.size();) {
    auto const rest = source.substr(offset);
    auto length = layout(rest);
    if (length == 0) {
      auto const [kind, size] = first_token(rest);
      length = size;
      tokens.push_back({kind, rest.substr(0, length), offset, line});
    }
    line += static_cast<int>(std::ranges::count(rest.substr(0, length), '\n'));
    offset += length;
  }
  return tokens;
}

}  // namespace lockstep::assessment
