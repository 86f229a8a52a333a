// Writes TOML. Entries keep the order in which they are given, which toml++'s own tables do not.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace lockstep {

class TomlWriter {
 public:
  using Value = std::variant<bool, std::int64_t, double, std::string, std::vector<std::string>>;
  using Path = std::vector<std::string>;

  void table(Path const& path);        // Starts a table: {"labs", "dot"} gives [labs.dot].
  void array_table(Path const& path);  // Starts an entry of a list of tables, such as [[week]].

  // Adds a key to the table that was started last, or to the top level before any was started.
  void set(std::string const& key, Value const& value);

  std::string const& text() const { return text_; }

 private:
  void heading(std::string const& line);
  std::string text_;
};

// The document without the lines of this top-level `key = value`. The order of the other keys, and
// the comments on other lines, are kept. Throws InputError if the text is not TOML.
std::string without_toml_key(std::string const& text, std::string const& key);

}  // namespace lockstep
