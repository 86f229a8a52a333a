// ThreadSanitizer is believed only after it has told a racy program from a clean one.
#pragma once

#include <optional>
#include <string>

#include "session/session.hpp"

namespace lockstep::judge {

// Why its verdicts would mean nothing. The probes run in the answer's own driver, and so under the
// same sandbox, limits and environment as the answer.
std::optional<std::string> race_detector_problem(session::Session& driver);

}  // namespace lockstep::judge
