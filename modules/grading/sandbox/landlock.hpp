// Linux's Landlock, which limits what a process may open and needs no namespace.
#pragma once

#include <string>
#include <vector>

namespace lockstep::sandbox {

// From now on this process and its children can read only under `reads` and `writes`, and write
// only under `writes`. Paths that do not exist are passed over. False if the kernel refuses.
bool restrict_files(std::vector<std::string> const& reads, std::vector<std::string> const& writes);

}  // namespace lockstep::sandbox
