// How much our descendants have written.
#pragma once

#include <cstdint>
#include <filesystem>

namespace lockstep::sandbox {

// Counts `folder`, and the files that they hold open under no name. A folder that cannot be
// measured, because it is locked or has thousands of entries, is over the limit.
bool is_over_disk_limit(std::filesystem::path const& folder, std::uint64_t most_bytes);

}  // namespace lockstep::sandbox
