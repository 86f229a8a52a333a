// An answer that the model GPU could not check is never shown as right.
#pragma once

#include <string>

#include "results/lab_result.hpp"

namespace lockstep {

// The value for LabResult::unverified. It is empty unless the model GPU was asked to check an
// answer that ran somewhere, and left some or all of its cases out.
std::string why_model_did_not_check(LabResult const& result);

// True if nothing failed, but the model GPU could not check the answer or was not asked to.
bool is_unverified(LabResult const& result);

}  // namespace lockstep
