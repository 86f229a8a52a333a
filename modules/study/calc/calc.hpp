// The calculators of `lab calc`, which also answer the quizzes' numeric questions.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lockstep::calc {

using Values = std::map<std::string, double>;

struct Input {
  enum Kind { count, bytes, real, positive, share };  // The first two are whole numbers.

  std::string name;
  std::string help;
  Kind kind;
  std::optional<double> fallback{};
  double least = 0;
  double most = 1e15;
  bool optional = false;  // It may be absent, although it has no fallback.
};

struct Working {
  std::vector<std::string> steps;
  std::vector<std::string> warnings;  // Inputs that can be worked with, but do not fit together.
  Values results;
};

struct Calculator {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Input> inputs;
  Working (*work)(Values const&);
};

std::vector<Calculator> warp_calculators();
std::vector<Calculator> speed_calculators();
std::vector<Calculator> const& calculators();  // Both of those.

// All of these throw InputError.
Calculator const& calculator(std::string const& name);
Working calculate(Calculator const& calculator, Values given);

struct Gpu {
  std::string title;
  std::string source;
  Values limits;  // By the names of the calculators' inputs.
};
Gpu read_gpu(std::string const& course_root, std::string const& name);

}  // namespace lockstep::calc
