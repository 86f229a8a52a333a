// Colour and line wrapping for text in a terminal.
#pragma once

#include <string>

namespace lockstep {

// For a program whose text goes into files, and not only to the terminal.
void turn_colour_off();

// `code` is an ANSI style, such as "1;31". It is applied only at a terminal, and never under
// NO_COLOR.
std::string styled(char const* code, std::string const& text);
std::string bold(std::string const& text);

// Wraps text at 100 columns. Its first line starts with `lead`, and the rest line up under it.
std::string paragraph(std::string const& lead, std::string const& text);

}  // namespace lockstep
