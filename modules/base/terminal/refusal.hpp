// What a command says when CLI11 refuses its words.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace lockstep {

// `parser` is that of the command which the user types as `typed`.
[[noreturn]] inline void refuse(CLI::App const& parser, std::string const& typed,
                                CLI::ParseError const& error) {
  auto const usage = "\nFor the usage: " + typed + " --help";
  std::vector<std::string> options;
  for (auto const* option : parser.get_options()) {
    for (auto const& name : option->get_lnames()) {
      options.push_back("--" + name);
    }
  }
  // A misspelt option comes first, since it is why a required one seems to be missing.
  try {
    for (auto const& word : parser.remaining()) {
      if (word.size() > 2 && word.starts_with("--")) {
        require_known("option", word.substr(0, word.find('=')), options);
      }
    }
  } catch (InputError const& unknown) {
    throw InputError(unknown.what() + usage);
  }
  throw InputError(error.what() + usage);
}

}  // namespace lockstep
