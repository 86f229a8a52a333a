#include "sandbox/unused_user.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"
#include "support/files.hpp"

namespace lockstep::sandbox {

uid_t give_to_unused_user(fs::path const& folder) {
  // Above login accounts, below systemd's dynamic users, and within what a container maps.
  constexpr uid_t first = 60706;
  constexpr uid_t last = 61183;
  // Each claim is a link to its folder, so it lapses with the folder, however its maker ends.
  fs::path const claims = "/run/lockstep-users";
  FileLock const lock(claims / "lock");
  for (uid_t user = first; user <= last; ++user) {
    auto const claim = claims / std::to_string(user);
    if (fs::exists(claim) || getpwuid(user) != nullptr || getgrgid(user) != nullptr) continue;
    fs::remove(claim);
    fs::create_directory_symlink(folder, claim);
    if (chown(folder.c_str(), user, user) != 0) {
      throw Fault(fmt::format("Cannot give a folder to user {}: {}.", user, std::strerror(errno)));
    }
    return user;
  }
  throw Fault(
      fmt::format("Every user id from {} to {} is taken; see {}.", first, last, claims.string()));
}

}  // namespace lockstep::sandbox
