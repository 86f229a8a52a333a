#include "judge/options.hpp"

#include <getopt.h>

#include <functional>
#include <sstream>

#include "support/error.hpp"

namespace lockstep::judge {
namespace {

ScaleRun scale_run_of(char const* text) {
  ScaleRun run;
  if (!(std::istringstream(text) >> run.ranks >> run.threads >> run.size >> run.steps)) {
    throw InputError("A judge's --scale takes ranks, threads, a size and steps. Use ./lab scale.");
  }
  return run;
}

}  // namespace

Options parse_options(int argc, char** argv) {
  struct Flag {
    char const* name;
    int has_value;
    std::function<void()> take;
  };
  auto const path = [](char const* name, std::filesystem::path& to) {
    return Flag{name, required_argument, [&] { to = std::filesystem::absolute(optarg); }};
  };
  auto const words = [](char const* name, std::vector<std::string>& to) {
    return Flag{name, required_argument, [&] { to.emplace_back(optarg); }};
  };
  auto const toggle = [](char const* name, bool& to) {
    return Flag{name, no_argument, [&] { to = true; }};
  };

  Options options;
  std::vector<Flag> const flags{
      path("lab", options.lab),
      path("driver", options.driver),
      path("peer", options.peer),
      path("source", options.source),
      path("work", options.work),
      path("peer-work", options.peer_work),
      path("verdicts", options.verdicts),
      path("pictures", options.pictures),
      path("keep-request", options.keep_request),
      path("mpi-launcher", options.mpi_launcher),
      words("prefix", options.prefix),
      words("sandbox", options.sandbox),
      words("peer-sandbox", options.peer_sandbox),
      {"preset", required_argument, [&] { options.preset = optarg; }},
      {"kokkos", required_argument, [&] { options.kokkos = optarg; }},
      {"case", required_argument, [&] { options.only_case = optarg; }},
      {"seed", required_argument, [&] { options.seed = std::stoull(optarg); }},
      {"scale", required_argument, [&] { options.scale = scale_run_of(optarg); }},
      toggle("timed", options.timed),
      toggle("keep-kernels", options.keep_kernels),
      toggle("list-cases", options.list_cases),
      toggle("skip-if-starter", options.skip_if_starter)};

  std::vector<option> table;
  table.reserve(flags.size() + 1);
  for (auto const& flag : flags) {
    table.push_back({flag.name, flag.has_value, nullptr, 0});
  }
  table.push_back({});
  int index = 0;
  int found = 0;
  while ((found = getopt_long(argc, argv, "", table.data(), &index)) == 0) {
    flags.at(index).take();
  }
  if (found != -1 || options.lab.empty() ||
      (!options.list_cases && (options.driver.empty() || options.preset.empty()))) {
    throw InputError("A judge needs --lab, --driver and --preset. Use ./lab check, or ctest.");
  }
  return options;
}

}  // namespace lockstep::judge
