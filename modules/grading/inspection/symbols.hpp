// The names behind the symbols of a compiled answer.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "inspection/assembly.hpp"
#include "inspection/workspace.hpp"

namespace lockstep::inspection {

// A symbol's name as far as its first template argument or operator, such as "std::sqrt" or
// "Kokkos::View". For something inside a function, it is the name of that function.
std::string leading_name(std::string_view symbol);

// A demangled name without its types, such as "Sum::join" or "lab::dot::lambda::operator()".
std::string without_types(std::string_view demangled);

// Whether `symbol` is defined inside `function`, as a static variable can be.
bool is_local_to(std::string_view symbol, std::string_view function);

// Whether `word` is one of these words, which spaces separate. One that ends in * is a prefix.
bool is_among(std::string_view word, std::string_view words);

// The demangled names of the lab's functions, and of all that they use.
class Names {
 public:
  Names(Assembly const& assembly, Workspace const& workspace);
  std::string whole(std::string const& symbol) const;
  std::string brief(std::string const& symbol) const { return without_types(whole(symbol)); }
  bool is_lambda(std::string const& symbol) const;
  bool is_of_closure(std::string const& symbol) const;  // Also a lambda's implicit members.

 private:
  std::map<std::string, std::string> names_;
};

}  // namespace lockstep::inspection
