// The option parser of every program. CLI11 is slow to compile, so only command_line.cpp has it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace lockstep {

// A name that starts with "--" is an option, and any other a positional argument. A name may be
// followed by a space and a word for its value: "--out DIR". Empty help hides it from --help.
class Usage {
 public:
  enum Need { optional, required };

  // For `./lab COMMAND`.
  Usage(std::string const& command, std::string const& summary);
  ~Usage();

  // For a program that is not started through ./lab.
  Usage& program(std::string const& name);

  Usage& value(std::string const& name, std::string& to, std::string const& help,
               Need need = optional);
  // An option may be repeated, or given values with commas between.
  Usage& values(std::string const& name, std::vector<std::string>& to, std::string const& help,
                Need need = optional);
  // An option that may be repeated, and whose values are taken whole, commas included.
  Usage& repeated(std::string const& name, std::vector<std::string>& to, std::string const& help);
  Usage& flag(std::string const& name, bool& to, std::string const& help);

  // These call `take` only if a value is given.
  Usage& on_value(std::string const& name, std::function<void(std::string const&)> take,
                  std::string const& help, Need need = optional);
  Usage& on_number(std::string const& name, std::uint64_t least, std::uint64_t most,
                   std::function<void(std::uint64_t)> take, std::string const& help,
                   Need need = optional);

  // Refuses a command line that has both options, which must have been added.
  Usage& excludes(std::string const& option, std::string const& other);

  // These add only to what --help prints.
  Usage& list_command(std::string const& name, std::string const& summary);
  Usage& footer(std::string const& text);

  // `words` start with the command's name. False after --help. Throws InputError.
  bool parse(std::vector<std::string> const& words);

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace lockstep
