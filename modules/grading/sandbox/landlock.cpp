#include "sandbox/landlock.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#if __has_include(<linux/landlock.h>)
#include <linux/landlock.h>
#endif

namespace lockstep::sandbox {

#if defined(LANDLOCK_CREATE_RULESET_VERSION) && defined(SYS_landlock_create_ruleset)

bool restrict_files(std::vector<std::string> const& reads, std::vector<std::string> const& writes) {
  auto const version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 1) return false;
  // Rights that are newer than the oldest headers that we build with.
  std::uint64_t const refer = version >= 2 ? 1U << 13 : 0;
  std::uint64_t const truncate = version >= 3 ? 1U << 14 : 0;
  std::uint64_t const all = (2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1) | refer | truncate;
  std::uint64_t const read_file = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
  std::uint64_t const of_a_file = read_file | LANDLOCK_ACCESS_FS_WRITE_FILE | truncate;

  landlock_ruleset_attr handled{};
  handled.handled_access_fs = all;
  auto const rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  bool accepted = rules >= 0;
  auto const allow = [&](std::string const& path, std::uint64_t rights) {
    int const place = open(path.c_str(), O_PATH | O_CLOEXEC);
    struct stat status {};
    if (place < 0 || fstat(place, &status) != 0) return;
    landlock_path_beneath_attr const rule{S_ISDIR(status.st_mode) ? rights : rights & of_a_file,
                                          place};
    accepted &= syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(place);
  };
  for (auto const& path : reads) {
    allow(path, read_file | LANDLOCK_ACCESS_FS_READ_DIR);
  }
  for (auto const& path : writes) {
    allow(path, all);
  }
  return accepted && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

#else

bool restrict_files(std::vector<std::string> const&, std::vector<std::string> const&) {
  return false;
}

#endif

}  // namespace lockstep::sandbox
