// The rules that a GPU's compiler has for device code, applied to the model GPU's build.
#pragma once

#include <string>
#include <vector>

#include "inspection/assembly.hpp"
#include "inspection/preprocessed.hpp"
#include "inspection/symbols.hpp"
#include "results/verdicts.hpp"

namespace lockstep::inspection {

struct DeviceCode {
  Assembly const& assembly;
  Names const& names;
  Preprocessed const& source;
};

inline Finding device_finding(int line, std::string const& problem, std::string const& fix) {
  return {"device_code", problem + " To fix it: " + fix + ".", line};
}

// Whether it is a KOKKOS_FUNCTION or a KOKKOS_LAMBDA.
inline bool is_marked(Function const& function) {
  return function.alignment == device_function_alignment;
}

// The functions and variables that device code uses, and that exist only on the host.
std::vector<Finding> check_calls(DeviceCode const& code);

// Each KOKKOS_LAMBDA that stands where nvcc refuses one.
std::vector<Finding> check_lambdas(DeviceCode const& code, Workspace const& workspace);

}  // namespace lockstep::inspection
