// The submission_metadata.yml of Gradescope's "Export Submissions".
#pragma once

#include <map>
#include <string>
#include <vector>

#include "submissions/submissions.hpp"

namespace lockstep::submissions {

// By folder, everyone who handed it in. Throws InputError.
std::map<std::string, std::vector<Submission>> read_submitters(std::string const& yaml);

}  // namespace lockstep::submissions
