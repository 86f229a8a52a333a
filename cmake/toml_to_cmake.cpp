// Usage: toml_to_cmake FILE PREFIX. Prints the file's values as CMake's set() commands.
#include <toml++/toml.h>

#include <cstdio>
#include <string>

namespace {

std::string escaped(std::string_view text) {
  std::string result;
  for (char const letter : text) {
    if (letter == '\\' || letter == '"' || letter == '$' || letter == ';') result += '\\';
    result += letter;
  }
  return result;
}

// Text, a whole number or a flag. The build reads no other kind of value.
std::string item(toml::node const& node) {
  if (auto const* text = node.as_string()) return escaped(text->get());
  if (auto const* flag = node.as_boolean()) return flag->get() ? "ON" : "OFF";
  return node.is_integer() ? std::to_string(node.as_integer()->get()) : "";
}

void print(std::string const& name, toml::node const& node) {
  std::string items;
  if (auto const* table = node.as_table()) {
    for (auto const& [key, value] : *table) {
      print(name + "." + escaped(key.str()), value);
      items += " \"" + escaped(key.str()) + '"';
    }
  } else if (auto const* array = node.as_array()) {
    for (auto const& element : *array) {
      items += " \"" + item(element) + '"';
    }
  } else {
    items = " \"" + item(node) + '"';
  }
  std::printf("set(\"%s\"%s)\n", name.c_str(), items.c_str());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    print(argv[2], toml::parse_file(argv[1]));
  } catch (toml::parse_error const& error) {
    std::fprintf(stderr, "%s:%u: %s", argv[1], error.source().begin.line, error.what());
    return 1;
  }
}
