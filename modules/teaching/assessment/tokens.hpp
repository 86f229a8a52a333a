// C++ source as tokens, without its comments and layout.
#pragma once

#include <string_view>
#include <vector>

namespace lockstep::assessment {

struct Token {
  enum Kind { name, number, string, character, symbol };

  Kind kind;
  std::string_view text;  // A part of the source. A symbol is one character, or :: or ->.
  std::size_t offset;
  int line;
};

// Accepts any bytes. Keywords are names.
std::vector<Token> tokenize(std::string_view source);

}  // namespace lockstep::assessment
