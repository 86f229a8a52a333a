// User ids that belong to nobody, lent out one to a folder.
#pragma once

#include <sys/types.h>

#include <filesystem>

namespace lockstep::sandbox {

// Gives `folder` to an id that no account and no other folder has, until the folder is removed.
// Needs root. Throws Fault.
uid_t give_to_unused_user(std::filesystem::path const& folder);

}  // namespace lockstep::sandbox
