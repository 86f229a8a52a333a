#include "terminal/command_line.hpp"

#include <CLI/CLI.hpp>

#include "terminal/refusal.hpp"

namespace lockstep {

struct Usage::Parser {
  CLI::App app;

  template <class Value>
  CLI::Option* add(std::string const& name, Value& to, std::string const& help, Need need) {
    auto const space = name.find(' ');
    return app.add_option(name.substr(0, space), to, help)
        ->type_name(space == std::string::npos ? "" : name.substr(space + 1))
        ->required(need == required);
  }
};

Usage::Usage(std::string const& command, std::string const& summary)
    : parser_(std::make_unique<Parser>()) {
  parser_->app.name("./lab " + command)->description(summary);
}

Usage::~Usage() = default;

Usage& Usage::value(std::string const& name, std::string& to, std::string const& help, Need need) {
  parser_->add(name, to, help, need);
  return *this;
}

Usage& Usage::values(std::string const& name, std::vector<std::string>& to, std::string const& help,
                     Need need) {
  auto* const option = parser_->add(name, to, help, need);
  if (name.starts_with("--")) option->allow_extra_args(false)->delimiter(',');
  return *this;
}

Usage& Usage::flag(std::string const& name, bool& to, std::string const& help) {
  parser_->app.add_flag(name, to, help);
  return *this;
}

bool Usage::parse(std::vector<std::string> const& words) {
  auto& app = parser_->app;
  std::vector<std::string> reversed(words.rbegin(), words.rend());
  if (!reversed.empty()) reversed.pop_back();
  try {
    app.parse(reversed);
  } catch (CLI::ParseError const& error) {
    if (error.get_exit_code() != 0) refuse(app, app.get_name(), error);
    app.exit(error);
    return false;
  }
  return true;
}

}  // namespace lockstep
