#include "support/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

namespace lockstep {
namespace {

// A process can end between being listed and being read, so a missing file is simply empty.
std::string read_proc(std::string const& path) {
  std::array<char, 1024> buffer{};
  int const file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  auto const size = read(file, buffer.data(), buffer.size());
  close(file);
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::vector<pid_t> numbered_entries(std::string const& path) {
  std::vector<pid_t> numbers;
  if (DIR* folder = opendir(path.c_str())) {
    while (dirent const* entry = readdir(folder)) {
      auto const number = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
      if (number > 0) numbers.push_back(number);
    }
    closedir(folder);
  }
  return numbers;
}

std::vector<ProcessInfo> all_processes() {
  std::vector<ProcessInfo> processes;
  for (auto const id : numbered_entries("/proc")) {
    auto const stat = read_proc("/proc/" + std::to_string(id) + "/stat");
    auto const name_end = stat.rfind(')');  // The name may itself hold spaces and brackets.
    if (name_end == std::string::npos) continue;
    ProcessInfo info{.id = id};
    char state = 0;
    unsigned long user_ticks = 0;
    unsigned long system_ticks = 0;
    unsigned long threads = 0;
    unsigned long pages = 0;
    int const fields = std::sscanf(
        stat.c_str() + name_end,
        ") %c %d %*d %d %*d %*d %*u %*u %*u %*u %*u %lu %lu %*d %*d %*d %*d %lu %*d "
        "%*u %*u %lu",
        &state, &info.parent, &info.session, &user_ticks, &system_ticks, &threads, &pages);
    if (fields != 7) continue;
    // A process whose first thread has ended looks dead while its other threads run on.
    info.dead = state == 'Z' && threads <= 1;
    info.cpu_seconds =
        static_cast<double>(user_ticks + system_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
    info.resident_bytes = pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    processes.push_back(info);
  }
  return processes;
}

std::vector<ProcessInfo> family(pid_t root, bool with_session) {
  auto processes = all_processes();
  std::set<pid_t> members{root};
  for (std::size_t before = 0; before != members.size();) {
    before = members.size();
    for (auto const& process : processes) {
      if (members.contains(process.parent) || (with_session && process.session == root)) {
        members.insert(process.id);
      }
    }
  }
  std::erase_if(processes, [&](auto const& process) {
    return process.dead || process.id == getpid() || !members.contains(process.id);
  });
  return processes;
}

void kill_family(pid_t root, bool with_session) {
  // A process stuck in a device driver can outlast SIGKILL, so the wait is bounded.
  for (int round = 0; round < 2000; ++round) {
    auto const members = family(root, with_session);
    if (members.empty()) return;
    for (auto const& member : members) {
      kill(member.id, SIGKILL);
    }
    usleep(5'000);
  }
}

}  // namespace

std::vector<ProcessInfo> process_tree(pid_t root) { return family(root, true); }

std::vector<pid_t> threads_of(pid_t process) {
  return numbered_entries("/proc/" + std::to_string(process) + "/task");
}

void kill_tree(pid_t root) { kill_family(root, true); }

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

void kill_descendants() { kill_family(getpid(), false); }

Queueing queueing(std::vector<ProcessInfo> const& processes) {
  Queueing result;
  for (auto const& process : processes) {
    auto const tasks = "/proc/" + std::to_string(process.id) + "/task/";
    for (auto const thread : threads_of(process.id)) {
      double nanoseconds = 0;
      auto const stat = read_proc(tasks + std::to_string(thread) + "/schedstat");
      if (std::sscanf(stat.c_str(), "%*f %lf", &nanoseconds) != 1) continue;
      result.longest_seconds = std::max(result.longest_seconds, nanoseconds * 1e-9);
      result.total_seconds += nanoseconds * 1e-9;
    }
  }
  return result;
}

}  // namespace lockstep
