// The command line of a command that is a program of its own. CLI11 is slow to compile, so it is
// compiled here once for all of them.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace lockstep {

// A name that starts with "--" is an option, and any other a positional argument.
class Usage {
 public:
  enum Need { optional, required };

  Usage(std::string const& command, std::string const& summary);
  ~Usage();

  // `name` may be followed by a space and a word for its value: "--out DIR".
  Usage& value(std::string const& name, std::string& to, std::string const& help,
               Need need = optional);
  // An option may be repeated, or given values with commas between.
  Usage& values(std::string const& name, std::vector<std::string>& to, std::string const& help,
                Need need = optional);
  Usage& flag(std::string const& name, bool& to, std::string const& help);

  // `words` start with the command's name. False after --help. Throws InputError.
  bool parse(std::vector<std::string> const& words);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace lockstep
