// Small helpers for names and messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep {

std::vector<std::string> split_lines(std::string_view text);
std::string join(std::vector<std::string> const& parts, std::string_view separator);
std::string lower_case(std::string_view text);
bool contains(std::vector<std::string> const& names, std::string_view name);

// The candidate that takes the fewest edits to reach, ignoring letter case. Empty if none is given.
std::string nearest_name(std::string_view name, std::vector<std::string> const& candidates);

// Throws an InputError such as `There is no lab "dto". Did you mean "dot"?` unless `name` is known.
void require_known(std::string_view what, std::string_view name,
                   std::vector<std::string> const& known);

inline constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

// The text of a file, with no byte-order mark. It is UTF-8, unless such a mark says UTF-16. Throws
// an InputError that names the file if it is not text.
std::string decode_text(std::string_view bytes, std::string_view file_name);

// Valid UTF-8 with no control characters but newline and tab: safe for a terminal, JSON and XML.
std::string printable(std::string_view bytes);

// A JSON string, quotes included.
std::string json_string(std::string_view bytes);

// One word of a shell command, quoted only if it needs to be.
std::string shell_word(std::string_view word);

// The SHA-256 of `bytes`, in hexadecimal.
std::string digest(std::string_view bytes);

}  // namespace lockstep
