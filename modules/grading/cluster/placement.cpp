#include "cluster/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "presets/presets.hpp"
#include "session/hosts.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::cluster {

std::string Placement::text() const {
  auto text = fmt::format("rank {}: {}, cores {}", rank, host, cores);
  if (gpus.empty()) return text;
  std::vector<std::string> visible;
  std::istringstream list(gpus);
  for (std::string gpu; std::getline(list, gpu, ',');) {
    visible.push_back(gpu);
  }
  // Kokkos's own rule.
  return fmt::format("{}, GPU {} of {}", text, visible.at(local_rank % visible.size()), gpus);
}

std::vector<Placement> survey_ranks(fs::path const& mpi_launcher) {
  constexpr char const* question =
      "echo rank $OMPI_COMM_WORLD_RANK $(uname -n) $OMPI_COMM_WORLD_LOCAL_RANK "
      "$(sed -n s/^Cpus_allowed_list://p /proc/self/status) "
      "${CUDA_VISIBLE_DEVICES:-$ROCR_VISIBLE_DEVICES}";
  TemporaryFolder const folder(session::exchange_folder());
  int const count = static_cast<int>(session::hosts().size()) * std::min(usable_cores(), 2);
  session::Launch const launch{.driver = "sh",
                               .folder = folder.path(),
                               .preset = presets::host,
                               .threads = session::cores_a_rank(count),
                               .ranks = count,
                               .timed = true,
                               .mpi_launcher = mpi_launcher};
  auto const outcome = run(session::command_of(launch, {"-c", question}), {.seconds = 60});
  std::vector<Placement> ranks;
  for (auto const& line : split_lines(printable(outcome.out))) {
    std::istringstream words(line);
    Placement one;
    if (std::string first; words >> first >> one.rank >> one.host >> one.local_rank >> one.cores) {
      words >> one.gpus;
      ranks.push_back(one);
    }
  }
  if (!outcome.succeeded() || std::ssize(ranks) != count) {
    throw Fault(fmt::format("{} started {} of {} ranks.\n{}", mpi_launcher.string(), ranks.size(),
                            count, printable(outcome.err.substr(0, 1500))));
  }
  std::ranges::sort(ranks, {}, &Placement::rank);
  return ranks;
}

std::string problem_with(std::vector<Placement> const& ranks, std::size_t hosts) {
  std::set<std::string> names;
  std::set<std::pair<std::string, std::string>> places;
  for (auto const& rank : ranks) {
    names.insert(rank.host);
    if (!places.emplace(rank.host, rank.cores).second) {
      return fmt::format("Two ranks share cores on {}, which has fewer than the first host.",
                         rank.host);
    }
  }
  if (names.size() == hosts) return {};
  return fmt::format("The {} hosts are only {} machine{}.", hosts, names.size(),
                     names.size() == 1 ? "" : "s");
}

}  // namespace lockstep::cluster
