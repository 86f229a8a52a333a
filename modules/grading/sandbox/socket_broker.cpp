#include "sandbox/socket_broker.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/fsuid.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace lockstep::sandbox {

#ifdef SECCOMP_IOCTL_NOTIF_ADDFD

namespace {

// Closes the descriptor at the end of its scope.
struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(Descriptor const&) = delete;
  Descriptor& operator=(Descriptor const&) = delete;
  ~Descriptor() { close(number); }
  int number;
};

bool bind_to_loopback(Descriptor const& socket) {
  return setsockopt(socket.number, SOL_SOCKET, SO_BINDTODEVICE, "lo", sizeof "lo") == 0;
}

// Whether a connection to this port of 127.0.0.1 would reach `user`, and nobody else.
bool listens(uid_t user, int port) {
  std::ifstream table("/proc/net/tcp");
  bool found = false;
  std::string line;
  for (std::getline(table, line); std::getline(table, line);) {
    std::istringstream row(line);
    std::vector<std::string> const cells{std::istream_iterator<std::string>(row), {}};
    auto const& local = cells.at(1);
    if (std::stoi(cells.at(3), nullptr, 16) != TCP_LISTEN ||
        std::stoi(local.substr(9), nullptr, 16) != port)
      continue;
    if (cells.at(7) != std::to_string(user)) return false;
    auto const address = ntohl(std::stoul(local.substr(0, 8), nullptr, 16));
    found = found || address == INADDR_ANY || address == INADDR_LOOPBACK;
  }
  return found;
}

// The next two give the call's result, or a negative error number.

// It is always a TCP socket. MPI asks for a datagram socket only to list the network devices.
int open_socket(int requests, seccomp_notif const& request) {
  auto const flags = static_cast<int>(request.data.args[1]);
  Descriptor const made(socket(AF_INET, SOCK_STREAM | (flags & SOCK_NONBLOCK), 0));
  if (!bind_to_loopback(made)) return -EACCES;
  seccomp_notif_addfd addition{};
  addition.id = request.id;
  addition.srcfd = made.number;
  addition.newfd_flags = (flags & SOCK_CLOEXEC) != 0 ? O_CLOEXEC : 0;
  int const number = ioctl(requests, SECCOMP_IOCTL_NOTIF_ADDFD, &addition);
  return number >= 0 ? number : -errno;
}

// A connected socket replaces the caller's.
int connect_socket(int requests, seccomp_notif const& request, uid_t user) {
  auto const path = "/proc/" + std::to_string(request.pid) + "/mem";
  Descriptor const memory(open(path.c_str(), O_RDONLY));
  sockaddr_in address{};
  if (pread(memory.number, &address, sizeof address, static_cast<off_t>(request.data.args[1])) !=
          sizeof address ||
      address.sin_family != AF_INET || address.sin_addr.s_addr != htonl(INADDR_LOOPBACK) ||
      !listens(user, ntohs(address.sin_port))) {
    return -EACCES;
  }
  Descriptor const made(socket(AF_INET, SOCK_STREAM, 0));
  if (!bind_to_loopback(made) ||
      connect(made.number, reinterpret_cast<sockaddr const*>(&address), sizeof address) != 0) {
    return -errno;
  }
  // The caller may have closed its own listener just now, and another program taken the port.
  if (!listens(user, ntohs(address.sin_port))) return -EACCES;
  seccomp_notif_addfd addition{};
  addition.id = request.id;
  addition.flags = SECCOMP_ADDFD_FLAG_SETFD;
  addition.srcfd = made.number;
  addition.newfd = static_cast<std::uint32_t>(request.data.args[0]);
  return ioctl(requests, SECCOMP_IOCTL_NOTIF_ADDFD, &addition) >= 0 ? 0 : -errno;
}

}  // namespace

void serve_sockets(int requests, uid_t user) {
  // The sockets then belong to the user. It also lets us read the user's memory without
  // CAP_SYS_PTRACE, which containers lack.
  setfsgid(user);
  setfsuid(user);
  for (;;) {
    seccomp_notif request{};
    if (ioctl(requests, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) {
      if (errno == EINTR || errno == ENOENT) continue;
      break;
    }
    int const result = request.data.nr == SYS_socket ? open_socket(requests, request)
                                                     : connect_socket(requests, request, user);
    seccomp_notif_resp response{request.id, std::max(result, 0), std::min(result, 0), 0};
    ioctl(requests, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
  close(requests);
}

#else

// With no listener, the kernel fails each of those calls.
void serve_sockets(int requests, uid_t /*user*/) { close(requests); }

#endif

}  // namespace lockstep::sandbox
