#include "runner/run_kernel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "cluster/dispatch.hpp"
#include "presets/presets.hpp"
#include "session/hosts.hpp"
#include "session/launch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::bench {
namespace {

using Words = std::vector<std::string>;

// OpenBLAS takes a processor that is newer than itself for a very old one, and obeys whatever
// OPENBLAS_CORETYPE it inherits. So we name the kernels that suit the instruction set.
char const* openblas_core() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) return "SkylakeX";
  if (__builtin_cpu_supports("avx2")) return "Haswell";
#endif
  return nullptr;
}

// Arguments of env(1), which overrule what a timed check would get.
Words environment_of(Program const& program, int threads) {
  Words words{"env", "-u", "OPENBLAS_CORETYPE", "-u", "KOKKOS_NUM_THREADS"};
  if (auto const* core = openblas_core())
    words.push_back(fmt::format("OPENBLAS_CORETYPE={}", core));
  words.push_back(fmt::format("OPENBLAS_NUM_THREADS={}", threads));
  for (char const* name : {"OMP_PROC_BIND", "OMP_PLACES"}) {
    if (auto const* chosen = std::getenv(name)) words.push_back(fmt::format("{}={}", name, chosen));
  }
  // OpenMP would bind the first thread to one core, and oneTBB's whole pool would inherit that.
  if (program.kernel.links_to("tbb", program.preset)) {
    words.emplace_back("OMP_PROC_BIND=false");
  }
  return words;
}

int threads_in_all() {
  auto const* chosen = std::getenv("OMP_NUM_THREADS");
  return chosen != nullptr && std::atoi(chosen) > 0 ? std::atoi(chosen) : usable_cores();
}

std::vector<Json> launch(Program const& program, Sizes const& sizes, int ranks, int threads) {
  Words arguments{std::to_string(std::random_device()() % 1'000'000),
                  fmt::format("{}", fmt::join(sizes, ","))};
  if (!program.timed) arguments.emplace_back("once");
  if (program.kernel.peer_has_threads(program.preset)) arguments.emplace_back("settle");
  TemporaryFolder const folder(session::exchange_folder());
  auto const command = session::command_of({.driver = program.path,
                                            .folder = folder.path(),
                                            .preset = program.preset,
                                            .threads = threads,
                                            .ranks = ranks,
                                            .timed = program.timed,
                                            .mpi_launcher = program.mpi_launcher,
                                            .prefix = environment_of(program, threads),
                                            .pin_ranks = true},
                                           arguments);

  double const longest_seconds = time_limit(program.preset, sizes.back());
  auto const outcome = run(command, {.seconds = longest_seconds});
  std::vector<Json> comparisons;
  for (auto const& line : split_lines(outcome.out)) {
    auto comparison = Json::parse(line, nullptr, false);  // Kokkos and answers print here too.
    if (comparison.contains("asked")) comparisons.push_back(comparison);
  }
  if (!outcome.succeeded()) cluster::require_hosts_alive();
  if (!outcome.succeeded() && !comparisons.empty()) {
    // The last size that it printed may have had more inputs to come.
    auto const unsure = comparisons.back().at("asked");
    std::erase_if(comparisons,
                  [&](Json const& comparison) { return comparison.at("asked") == unsure; });
    if (!comparisons.empty()) return comparisons;
    if (sizes.size() > 1) return launch(program, {sizes.front()}, ranks, threads);
  }
  if (outcome.ending == Ending::time_limit) {
    throw Fault(fmt::format("it was stopped after {:.0f} s.", longest_seconds));
  }
  if (!outcome.succeeded()) {
    throw Fault(fmt::format("its program ended early, with {} {}. {}",
                            outcome.ending == Ending::signalled ? "signal" : "status", outcome.code,
                            join(split_lines(printable(outcome.err)), "\n")));
  }
  if (comparisons.empty()) throw Fault("its program ended without a result.");
  return comparisons;
}

// Kokkos fixes its threads when it starts, so these two sides cannot share a process. They run in
// the order ranks, threads, threads, ranks, which cancels a steady drift of the machine.
std::vector<Json> against_threads(Program const& program, Sizes const& sizes, int count) {
  std::vector<Json> comparisons;
  for (int repeat = 0; repeat < (program.timed ? 2 : 1); ++repeat) {
    auto on_ranks = repeat == 0 ? launch(program, sizes, count, 1) : std::vector<Json>();
    auto const on_threads = launch(program, sizes, 1, count);
    if (repeat == 1) on_ranks = launch(program, sizes, count, 1);
    comparisons.resize(std::min(on_ranks.size(), on_threads.size()));
    for (std::size_t k = 0; k < comparisons.size(); ++k) {
      pair_rounds(comparisons[k], on_ranks[k], on_threads[k]);
    }
  }
  return comparisons;
}

}  // namespace

double time_limit(std::string const& preset, std::int64_t size) {
  constexpr double usual_seconds = 600;
  constexpr double largest_usual_size = 1 << 27;
  if (presets::named(preset).is_gpu()) return usual_seconds;
  return usual_seconds * std::max(1.0, static_cast<double>(size) / largest_usual_size);
}

std::vector<Json> comparisons_of(Program const& program, Sizes const& sizes) {
  int const threads = threads_in_all();
  if (program.mpi_launcher.empty()) return launch(program, sizes, 1, threads);

  // Threads cannot span hosts, so neither do the ranks that are set against them, unless asked to.
  bool const has_threads_as_peer = program.kernel.against_threads;
  int const hosts = std::max(1, static_cast<int>(session::hosts().size()));
  int const usual = presets::named(program.preset).is_gpu() ? hosts
                    : has_threads_as_peer                   ? threads
                                                            : hosts * threads;
  int const ranks = program.ranks > 0 ? program.ranks : usual;
  if (program.timed &&
      (session::cores_a_rank(ranks) == 0 || (has_threads_as_peer && ranks > usable_cores()))) {
    auto const why =
        fmt::format("{} ranks or threads would share cores. Give fewer --ranks.", ranks);
    return {Json::object({{"asked", sizes.front()}, {"refused", why}})};
  }
  if (has_threads_as_peer) return against_threads(program, sizes, ranks);
  return launch(program, sizes, ranks,
                std::clamp(session::cores_a_rank(ranks), 1, std::max(1, hosts * threads / ranks)));
}

}  // namespace lockstep::bench
