#include "sandbox/sandbox.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "sandbox/unused_user.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep::sandbox {
namespace {

using Words = std::vector<std::string>;

void append(Words& words, Words const& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// What compilers, the loader, OpenMP and MPI look at.
Paths with_system(Paths const& reads, bool gpu) {
  Paths paths{"/usr",
              "/bin",
              "/sbin",
              "/lib",
              "/lib32",
              "/lib64",
              "/etc/alternatives",
              "/etc/ld.so.cache",
              "/etc/ld.so.conf",
              "/etc/ld.so.conf.d",
              "/etc/hosts",
              "/etc/openmpi",
              gpu ? "/sys" : "/sys/devices/system"};
  paths.insert(paths.end(), reads.begin(), reads.end());
  std::erase_if(paths, [](auto const& path) { return !fs::exists(path); });
  return paths;
}

Words gpu_devices() {
  Words devices;
  for (auto const& entry : fs::directory_iterator("/dev")) {
    auto const name = entry.path().filename().string();
    if (name.starts_with("nvidia") || contains({"kfd", "dri", "dxg"}, name)) {
      devices.push_back(entry.path());
    }
  }
  return devices;
}

Words clean_environment(fs::path const& folder) {
  Words words{"env", "-i", "HOME=" + folder.string(), "TMPDIR=" + folder.string()};
  for (auto const* name :
       {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"}) {
    if (char const* value = std::getenv(name)) words.push_back(fmt::format("{}={}", name, value));
  }
  return words;
}

bool is_process(fs::path const& entry_of_proc) {
  return entry_of_proc.filename().string().find_first_not_of("0123456789") == std::string::npos;
}

// Whether any process was started with `--seed SEED` or `--seed=SEED`, directly or in a script.
bool is_on_a_command_line(std::uint64_t seed) {
  for (auto const& entry : fs::directory_iterator("/proc")) {
    if (!is_process(entry)) continue;
    std::string line;
    std::getline(std::ifstream(entry.path() / "cmdline"), line, '\xff');
    std::ranges::replace_if(
        line, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
    if ((line + ' ').find(fmt::format(" seed {} ", seed)) != std::string::npos) return true;
  }
  return false;
}

Words landlock_rules(fs::path const& folder, Paths const& shown, bool gpu) {
  // Other processes' folders in /proc show their command lines, and one may hold the seed.
  Words words;
  for (auto const& entry : fs::directory_iterator("/proc")) {
    if (!is_process(entry)) words.push_back("--read=" + entry.path().string());
  }
  for (auto const& path : shown) {
    words.push_back("--read=" + path.string());
  }
  auto writes = gpu ? gpu_devices() : Words{};
  append(writes, {folder, "/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"});
  for (auto const& path : writes) {
    words.push_back("--write=" + path);
  }
  return words;
}

Words bubblewrap(fs::path const& folder, Paths const& shown, bool gpu, bool own_user) {
  Words words{"bwrap",         "--die-with-parent", "--new-session",
              "--unshare-ipc", "--unshare-pid",     "--unshare-net",
              "--unshare-uts", "--cap-drop",        "ALL"};
  // setpriv uses these two and so loses them. No limit on processes would bind root.
  append(words, own_user ? Words{"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"}
                         : Words{"--unshare-user"});
  auto const show = [&](char const* how, fs::path const& path) {
    // Left to itself, bubblewrap may make the folders above private to root.
    fs::path above;
    for (auto const& part : path.parent_path()) {
      if ((above /= part) != "/") append(words, {"--dir", above});
    }
    append(words, {how, path, path});
  };
  for (auto const& path : shown) {
    show("--ro-bind", path);
  }
  show("--bind", folder);
  // With nowhere else to write, one look at the folder measures everything.
  append(words, {"--proc", "/proc", "--dev", "/dev", "--bind", folder, "/dev/shm"});
  for (auto const& device : gpu ? gpu_devices() : Words{}) {
    append(words, {"--dev-bind", device, device});
  }
  append(words, {"--remount-ro", "/dev", "--remount-ro", "/", "--"});
  return words;
}

// Opening is the test, because access(2) does not know of Landlock.
constexpr char const* probe_script = R"sh(
refuse() { echo "$@" >&2 && exit 1; }
opens() { (: <"$1") 2>/dev/null; }
: >written || exit
for path; do
  if [ "$path" = -- ]; then
    secret=yes
  elif [ -n "$secret" ]; then
    ! opens "$path" || refuse "Answers could read $path." \
      "Move it, or close it or a folder above it with chmod o=."
  elif ! opens "$path" || [ -n "$(find "$path" ! -readable -print -quit)" ]; then
    refuse "Answers need to read all of $path." \
      "Move it, or open it with chmod -R o+rX and each folder above it with chmod o+x."
  fi
done)sh";

}  // namespace

Words const& choices() {
  static Words const names{"bubblewrap", "user", "none"};
  return names;
}

Sandbox::Sandbox(Needs const& needs) : confine_(needs.confine), disk_bytes_(needs.disk_bytes) {
  if (!needs.wanted.empty()) require_known("isolation", needs.wanted, choices());
  if (needs.wanted == "none") return;
  std::string why_no_bubblewrap;
  std::string why_no_user;
  for (Way const way : {Way{.namespaces = true, .own_user = true}, Way{.namespaces = true},
                        Way{.own_user = true, .landlock = true}, Way{.own_user = true}}) {
    if (needs.wanted == (way.namespaces ? "user" : "bubblewrap")) continue;
    if (way.landlock && !needs.try_landlock) continue;
    way_ = way;
    auto const why = obstacle(needs);
    if (why.empty()) return;
    // With Landlock there is less to fix, so its reason is the one to give.
    if (way.namespaces) {
      why_no_bubblewrap = fmt::format("\n  bubblewrap: {}", why);
    } else if (why_no_user.empty() && why.find("Landlock") == std::string::npos) {
      why_no_user = fmt::format("\n  An unused user: {}", why);
    }
  }
  throw Fault(fmt::format(
      "Answers cannot be isolated here, so none was run.{}{}\nFix one of these (see "
      "docs/isolation.md). To let students' code do all that you can, give --isolation none.",
      why_no_bubblewrap, why_no_user));
}

std::string Sandbox::obstacle(Needs const& needs) const {
  if (way_.own_user && geteuid() != 0) return "only root can become one.";
  if (!way_.namespaces && !way_.landlock && needs.seed && is_on_a_command_line(*needs.seed)) {
    return "answers could read the seed on a command line. Put it in the course file instead.";
  }
  try {
    TemporaryFolder const folder;
    auto command = words(folder.path(), needs.reads);
    append(command, {"sh", "-c", probe_script, "probe"});
    command.insert(command.end(), needs.reads.begin(), needs.reads.end());
    command.emplace_back("--");
    for (auto const& secret : needs.secrets) {
      command.push_back(fs::absolute(secret));
      // A folder that cannot be listed may still let a file in it be opened by name.
      std::error_code not_a_folder;
      int left = way_.namespaces || way_.landlock ? 0 : 50;
      for (auto const& entry : fs::directory_iterator(secret, not_a_folder)) {
        if (--left < 0) break;
        command.push_back(fs::absolute(entry));
      }
    }
    auto const outcome = run({command, folder.path()}, {.seconds = 60});
    if (outcome.succeeded() && fs::exists(folder.path() / "written")) return {};
    auto const said = split_lines(printable(outcome.err));
    return said.empty() ? "it would not run a command." : said.back();
  } catch (std::runtime_error const& problem) {
    return problem.what();
  }
}

std::string Sandbox::name() const {
  if (way_.namespaces) return "bubblewrap";
  if (way_.landlock) return "unused user with Landlock";
  return way_.own_user ? "unused user" : "none";
}

Words Sandbox::words(fs::path const& folder, Paths const& reads, bool gpu) const {
  auto const shown = with_system(reads, gpu);
  auto words = clean_environment(folder);
  append(words, {confine_, folder, std::to_string(disk_bytes_)});
  if (way_.landlock) append(words, landlock_rules(folder, shown, gpu));
  auto const user = way_.own_user ? std::to_string(give_to_unused_user(folder)) : "";
  if (way_.own_user && !way_.namespaces) words.push_back("--network-of=" + user);
  words.emplace_back("--");
  if (way_.namespaces) append(words, bubblewrap(folder, shown, gpu, way_.own_user));
  if (way_.own_user) {
    append(words, {"setpriv", "--reuid=" + user, "--regid=" + user, "--clear-groups",
                   "--inh-caps=-all", "--no-new-privs"});
  }
  if (way_.namespaces || way_.own_user) {
    // Before Linux 5.14, a user namespace shares this count with the instructor's own threads.
    int const threads = way_.own_user ? 256 + 4 * usable_cores() : 2048;
    append(words, {"prlimit", fmt::format("--nproc={}", threads), "--nofile=1024"});
  }
  append(words, {"env", "--chdir=" + folder.string()});
  return words;
}

}  // namespace lockstep::sandbox
