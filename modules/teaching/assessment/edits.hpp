// Small edits of a student's file, whose effect the student should be able to predict.
#pragma once

#include <string>
#include <vector>

namespace lockstep::assessment {

struct Edit {
  enum Kind { synchronisation, constant, operation };

  Kind kind;
  std::string description;  // Such as "the call of `fence` on line 7 is removed".
  std::size_t offset;
  std::size_t length;
  std::string replacement;

  // Every line keeps its number. The result may not compile.
  std::string applied_to(std::string source) const;
};

std::vector<Edit> possible_edits(std::string const& source);

}  // namespace lockstep::assessment
