#include "toml/writer.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep {
namespace {

std::string formatted(toml::node const& node) {
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string value_text(std::string const& text) { return formatted(toml::value(text)); }
std::string value_text(bool flag) { return formatted(toml::value(flag)); }
std::string value_text(std::int64_t number) { return formatted(toml::value(number)); }

// toml++ would write 0.97 as 0.96999999999999997.
std::string value_text(double number) { return fmt::format("{}", number); }

std::string value_text(std::vector<std::string> texts) {
  for (auto& text : texts) {
    text = value_text(text);
  }
  return "[" + join(texts, ", ") + "]";
}

std::string key_text(std::string const& key) {
  bool const is_bare = !key.empty() && std::ranges::all_of(key, [](unsigned char letter) {
    return letter < 0x80 && (std::isalnum(letter) != 0 || letter == '_' || letter == '-');
  });
  return is_bare ? key : value_text(key);
}

std::string path_text(TomlWriter::Path path) {
  std::ranges::transform(path, path.begin(), key_text);
  return join(path, ".");
}

}  // namespace

void TomlWriter::heading(std::string const& line) { text_ += (text_.empty() ? "" : "\n") + line; }

void TomlWriter::table(Path const& path) { heading("[" + path_text(path) + "]\n"); }

void TomlWriter::array_table(Path const& path) { heading("[[" + path_text(path) + "]]\n"); }

void TomlWriter::set(std::string const& key, Value const& value) {
  text_ += fmt::format("{} = {}\n", key_text(key),
                       std::visit([](auto const& held) { return value_text(held); }, value));
}

std::string without_toml_key(std::string const& text, std::string const& key) try {
  auto const document = toml::parse(text);
  auto const entry = document.find(key);
  if (entry == document.end()) return text;
  auto lines = split_lines(text);
  auto const last = std::min<std::size_t>(entry->second.source().end.line, lines.size());
  lines.erase(lines.begin() + entry->first.source().begin.line - 1,
              lines.begin() + static_cast<std::ptrdiff_t>(last));
  return join(lines, "\n") + "\n";
} catch (toml::parse_error const& error) {
  throw InputError(printable(
      fmt::format("Line {} is not TOML: {}.", error.source().begin.line, error.description())));
}

}  // namespace lockstep
