#include "support/program.hpp"

#include <csignal>
#include <cstdio>

#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep {

int run_program(int argc, char** argv,
                std::function<int(std::vector<std::string> const&)> const& body) noexcept {
  std::vector<std::string> const words(argv + 1, argv + argc);
  auto const give_up = [&](std::string const& message, int status) {
    std::fflush(stdout);
    std::fprintf(stderr, "%s\n", printable(message).c_str());
    if (contains(words, "--json")) {
      std::printf("{\"format\": 1, \"error\": %s}\n", json_string(message).c_str());
    }
    return status;
  };
  handle_interrupts();
  try {
    return body(words);
  } catch (InputError const& error) {
    return give_up(error.what(), exit_bad_input);
  } catch (std::exception const& fault) {
    return give_up(fault.what(), exit_fault);
  } catch (Interrupted const&) {
    return give_up("Interrupted.", 128 + SIGINT);
  }
}

}  // namespace lockstep
