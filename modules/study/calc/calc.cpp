#include "calc/calc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/numbers.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "toml/table.hpp"

namespace lockstep::calc {
namespace {

void check(Input const& input, double value) {
  auto const refuse = [&](std::string const& need) {
    throw InputError(fmt::format("--{} cannot be {}: it must be {}.", input.name, value, need));
  };
  bool const whole = input.kind == Input::count || input.kind == Input::bytes;
  if (whole && std::abs(value - std::round(value)) > 1e-6) refuse("a whole number");
  if (input.kind == Input::positive && value < 1e-9) refuse("above 0");
  if (input.kind == Input::share && (value < 0 || value > 1)) refuse("a share, as 0.05 or 5%");
  if (value < input.least) refuse("at least " + numbers::shown(input.least));
  if (value > input.most) refuse("at most " + numbers::shown(input.most));
}

}  // namespace

std::vector<Calculator> const& calculators() {
  static auto const all = [] {
    auto both = warp_calculators();
    auto const more = speed_calculators();
    both.insert(both.end(), more.begin(), more.end());
    return both;
  }();
  return all;
}

Calculator const& calculator(std::string const& name) {
  std::vector<std::string> names;
  for (auto const& known : calculators()) {
    names.push_back(known.name);
  }
  require_known("calculator", name, names);
  return *std::ranges::find(calculators(), name, &Calculator::name);
}

Working calculate(Calculator const& calculator, Values given) {
  std::vector<std::string> missing;
  for (auto const& input : calculator.inputs) {
    if (input.fallback) given.try_emplace(input.name, *input.fallback);
    auto const value = given.find(input.name);
    if (value == given.end()) {
      if (!input.optional) missing.push_back("--" + input.name);
      continue;
    }
    check(input, value->second);
    if (input.kind <= Input::bytes) value->second = std::round(value->second);
  }
  if (!missing.empty()) {
    throw InputError(fmt::format("{0} needs {1}. For example:\n  ./lab calc {0} {2}",
                                 calculator.name, join(missing, ", "), calculator.example));
  }
  return calculator.work(given);
}

Gpu read_gpu(std::string const& course_root, std::string const& name) {
  auto const file = TomlTable::read(course_root + "/modules/study/calc/gpus.toml");
  if (!file.has(lower_case(name))) {
    throw InputError(fmt::format(R"(There is no GPU "{}". Choose {}, or type its limits in.)", name,
                                 join(file.keys(), ", ")));
  }
  auto const table = file.table(lower_case(name));
  Gpu gpu{table.text("title"), table.text("source"), {}};
  for (auto const& key : table.keys()) {
    if (key != "title" && key != "source") gpu.limits[key] = table.number(key);
  }
  return gpu;
}

}  // namespace lockstep::calc
