// What a confined command can reach and learn, tried on servers and processes of the test's own.
#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <optional>

#include "harness/skip.hpp"
#include "sandbox/sandbox.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lockstep::sandbox {
namespace {

class LoopbackServer {
 public:
  explicit LoopbackServer(int type) : socket_(socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* const address = reinterpret_cast<sockaddr*>(&address_);
    socklen_t size = sizeof address_;
    REQUIRE((bind(socket_, address, size) == 0 && getsockname(socket_, address, &size) == 0));
    if (type == SOCK_STREAM) REQUIRE(listen(socket_, 4) == 0);
  }
  LoopbackServer(LoopbackServer const&) = delete;
  LoopbackServer& operator=(LoopbackServer const&) = delete;
  ~LoopbackServer() { close(socket_); }

  int port() const { return ntohs(address_.sin_port); }

  bool was_reached() const {
    pollfd waiting{socket_, POLLIN, 0};
    return poll(&waiting, 1, 100) > 0;
  }

 private:
  int socket_;
  sockaddr_in address_{};
};

Needs needs_of(std::string const& way) {
  return {.confine = fs::path(std::getenv("LOCKSTEP_BIN")) / "confine",
          .wanted = way.substr(0, way.find(' ')),
          .try_landlock = way != "user alone"};
}

std::optional<Sandbox> sandbox_or_skip(std::string const& way) {
  try {
    return Sandbox(needs_of(way));
  } catch (Fault const& fault) {
    tests::skip(fault.what());
    return {};
  }
}

Outcome shell_in(Sandbox const& box, std::string const& line) {
  TemporaryFolder const folder;
  auto words = box.words(folder.path(), {});
  words.insert(words.end(), {"bash", "-c", line});
  return run({words, folder.path()}, {.seconds = 20});
}

// In these cases "none" shows that the attempt itself works.

TEST_CASE("A confined command reaches no server on this machine") {
  std::string const way = GENERATE("none", "bubblewrap", "user", "user alone");
  CAPTURE(way);
  auto const box = sandbox_or_skip(way);
  if (!box) return;
  for (auto const& [protocol, type] : {std::pair{"tcp", SOCK_STREAM}, {"udp", SOCK_DGRAM}}) {
    LoopbackServer const server(type);
    auto const outcome = shell_in(
        *box, fmt::format("echo hello >/dev/{}/127.0.0.1/{}; echo tried", protocol, server.port()));
    CHECK(outcome.out == "tried\n");
    CHECK(server.was_reached() == (way == "none"));
  }
}

TEST_CASE("A confined command cannot read the seed from another process") {
  std::string const way = GENERATE("none", "bubblewrap", "user", "user alone");
  CAPTURE(way);
  auto const box = sandbox_or_skip(way);
  if (!box) return;
  Process holder({{"bash", "-c", "echo ready; read", "--seed=731905"}, {}, {{"SEED", "731905"}}},
                 {.seconds = 60});
  REQUIRE(holder.wait_until([](Outcome const& so_far) { return !so_far.out.empty(); }));
  auto const shows_seed = [&](char const* file) {
    return shell_in(*box, fmt::format("cat /proc/{}/{}", holder.id(), file)).out.find("731905") !=
           std::string::npos;
  };
  CHECK(shows_seed("environ") == (way == "none"));
  CHECK(shell_in(*box, "exec cat /proc/self/maps /proc/cpuinfo").succeeded());
  if (box->name() != "unused user") {
    CHECK(shows_seed("cmdline") == (way == "none"));
    return;
  }
  // This way cannot hide a command line, so it must refuse to run.
  auto needs = needs_of(way);
  needs.seed = 731905;
  CHECK_THROWS_WITH(Sandbox(needs), ContainsSubstring("seed on a command line"));
  needs.seed = 73190;
  CHECK_NOTHROW(Sandbox(needs));
}

TEST_CASE("A secret folder that can be passed through is not closed") {
  if (!sandbox_or_skip("user alone")) return;
  TemporaryFolder const folder;
  write_file(folder.path() / "assignment.json", "the seed");
  fs::permissions(folder.path() / "assignment.json", static_cast<fs::perms>(0644));
  auto needs = needs_of("user alone");
  needs.secrets = {folder.path()};
  CHECK_NOTHROW(Sandbox(needs));
  fs::permissions(folder.path(), static_cast<fs::perms>(0711));
  CHECK_THROWS_WITH(Sandbox(needs), ContainsSubstring("assignment.json"));
}

}  // namespace
}  // namespace lockstep::sandbox
