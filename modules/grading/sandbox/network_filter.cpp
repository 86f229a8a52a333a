#include "sandbox/network_filter.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

#include "sandbox/socket_broker.hpp"

namespace lockstep::sandbox {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__AARCH64EL__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t architecture = 0;
#endif

constexpr std::uint32_t allow = SECCOMP_RET_ALLOW;
constexpr std::uint32_t deny = SECCOMP_RET_ERRNO | EACCES;

// Compares a 32-bit word of the system call's description, after masking it.
struct Condition {
  std::size_t offset;
  std::uint32_t value;
  std::uint32_t mask = ~0U;
};

Condition call(std::uint32_t number) { return {offsetof(seccomp_data, nr), number}; }

Condition argument(std::size_t index, std::uint32_t value, std::uint32_t mask = ~0U) {
  return {offsetof(seccomp_data, args) + index * sizeof(std::uint64_t), value, mask};
}

struct Rule {
  std::vector<Condition> conditions;
  std::uint32_t action;
};

// The first rule that matches decides.
std::vector<Rule> rules(std::uint32_t ask_broker) {
  constexpr std::uint32_t x32_calls = 0x40000000;
  constexpr std::uint32_t type_mask = 0xf;
  constexpr std::uint32_t bind_to_interface_index = 62;
  std::vector<Rule> list{
      // These would be other ways to make the same calls.
      {{{offsetof(seccomp_data, nr), x32_calls, x32_calls}}, deny},
      {{call(SYS_io_uring_setup)}, deny},
      // With this flag, sending also connects.
      {{call(SYS_sendto), argument(3, MSG_FASTOPEN, MSG_FASTOPEN)}, deny},
      {{call(SYS_sendmsg), argument(2, MSG_FASTOPEN, MSG_FASTOPEN)}, deny},
      {{call(SYS_sendmmsg), argument(3, MSG_FASTOPEN, MSG_FASTOPEN)}, deny},
      // A socket stays on the loopback device.
      {{call(SYS_setsockopt), argument(1, SOL_SOCKET), argument(2, SO_BINDTODEVICE)}, deny},
      {{call(SYS_setsockopt), argument(1, SOL_SOCKET), argument(2, bind_to_interface_index)}, deny},
      {{call(SYS_connect)}, ask_broker},
      {{call(SYS_socket), argument(0, AF_INET)}, ask_broker},
      // MPI lists the network devices through routing netlink, whose protocol is 0.
      {{call(SYS_socket), argument(0, AF_NETLINK), argument(2, 0)}, allow}};
  for (std::uint32_t const number : {SYS_socket, SYS_socketpair}) {
    // Unlike datagram sockets, these reach nobody without connect.
    for (std::uint32_t const type : {SOCK_STREAM, SOCK_SEQPACKET}) {
      list.push_back({{call(number), argument(0, AF_UNIX), argument(1, type, type_mask)}, allow});
    }
    list.push_back({{call(number)}, SECCOMP_RET_ERRNO | EAFNOSUPPORT});
  }
  list.push_back({{}, allow});
  return list;
}

long install_filter(std::uint32_t ask_broker, unsigned flags) {
  std::vector<sock_filter> code{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
                                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0),
                                BPF_STMT(BPF_RET | BPF_K, deny)};
  for (auto const& [conditions, action] : rules(ask_broker)) {
    auto left = conditions.size();
    for (auto const& [offset, value, mask] : conditions) {
      auto const to_next_rule = static_cast<std::uint8_t>(3 * --left + 1);
      code.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset)));
      code.push_back(BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask));
      code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, to_next_rule));
    }
    code.push_back(BPF_STMT(BPF_RET | BPF_K, action));
  }
  sock_fprog const program{static_cast<unsigned short>(code.size()), code.data()};
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

}  // namespace

bool restrict_network(uid_t user) {
  if (architecture == 0 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return false;
  // A filter binds only the thread that installs it, so the broker's thread starts first.
  std::promise<int> listener;
  std::thread([user, promised = listener.get_future()]() mutable {
    if (int const requests = promised.get(); requests >= 0) serve_sockets(requests, user);
  }).detach();
  auto const requests = install_filter(SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
  listener.set_value(static_cast<int>(requests));
  return requests >= 0 || install_filter(deny, 0) == 0;
}

}  // namespace lockstep::sandbox
