// The program of one kernel. Usage: bench_<kernel> SEED SIZE[,SIZE]... [once] [settle]
//   once    Runs and checks each side once, and times nothing.
//   settle  Pauses before each run, until the other side's idle threads have stopped spinning.
#include "harness/comparison.hpp"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <limits>
#include <sstream>
#include <thread>

#include "harness/instruments.hpp"
#include "harness/ranks.hpp"
#include "support/error.hpp"

namespace lockstep::bench {
namespace {

using Clock = std::chrono::steady_clock;

// Something is repeated `most` times, or as few as `least` once it has taken `seconds`.
struct Repeats {
  int least;
  int most;
  double seconds;
};
constexpr Repeats rounds{5, 21, 6};
constexpr Repeats tries_of_each_setting{2, 5, 2};
// Beside a round this long, what a first run loads is nothing, and other programs' noise evens out.
constexpr double long_round_seconds = 60;
constexpr std::chrono::milliseconds settling_time{40};

void (*run_kernel)(Index size) = nullptr;
Index size_asked = 0;
std::uint64_t next_seed = 0;
bool once = false;
bool settle = false;

struct WrongResult {
  std::string side;
};

double seconds_since(Clock::time_point start) {
  return ranks::largest(std::chrono::duration<double>(Clock::now() - start).count());
}

void repeat(Repeats const& repeats, std::function<void(int)> const& step) {
  auto const start = Clock::now();
  for (int done = 0; done < repeats.most; ++done, ++next_seed) {
    if (done >= repeats.least && seconds_since(start) > repeats.seconds) return;
    step(done);
  }
}

// Ours, or the peer in one of its settings.
struct Side {
  std::string name;
  std::string setting;
  std::function<void(std::uint64_t seed)> prepare;
  std::function<void()> run;
  std::function<bool()> is_right;
  double extra_bytes;
  double first_seconds = 0;
  double best_seconds = std::numeric_limits<double>::infinity();

  void check() const {
    if (ranks::largest(is_right() ? 0 : 1) > 0) throw WrongResult{name};
  }

  // A first run loads the code, and allocates whatever later runs reuse.
  void warm_up() {
    prepare(next_seed);
    extra_bytes += extra_bytes_of([&] { first_seconds = seconds_of(run); });
    check();
  }

  double nanoseconds() {
    prepare(next_seed);
    if (settle) std::this_thread::sleep_for(settling_time);
    double const seconds = seconds_of(run);
    check();
    best_seconds = std::min(best_seconds, seconds);
    return 1e9 * seconds;
  }
};

std::vector<Side> peers_of(Comparison const& comparison) {
  std::vector<Side> peers;
  for (auto const& setting : comparison.peer_settings) {
    peers.push_back({"peer", setting.name,
                     comparison.prepare_peer ? comparison.prepare_peer : comparison.prepare,
                     setting.run,
                     comparison.peer_is_right ? comparison.peer_is_right : comparison.is_right,
                     setting.workspace_bytes});
  }
  return peers;
}

Side* fastest(std::vector<Side>& peers) {
  if (peers.size() < 2) return peers.empty() ? nullptr : peers.data();
  repeat(tries_of_each_setting, [&](int) {
    for (auto& peer : peers) {
      peer.nanoseconds();
    }
  });
  return &*std::min_element(peers.begin(), peers.end(), [](Side const& one, Side const& other) {
    return one.best_seconds < other.best_seconds;
  });
}

void print_roofs(Roof roof, std::ostream& out) {
  static double const memory = memory_roof();
  static double const arithmetic = arithmetic_roof(Kokkos::DefaultExecutionSpace().concurrency());
  out << ", \"memory_roof\": " << memory << ", \"arithmetic_roof\": " << arithmetic;
  if (roof == Roof::unmeasured) return;
  out << ", \"roof\": "
      << (roof == Roof::memory       ? memory
          : roof == Roof::arithmetic ? arithmetic
                                     : arithmetic_roof(1));
}

std::string pair_text(double our_nanoseconds, double peer_nanoseconds) {
  std::ostringstream text;
  text << std::fixed << '[' << our_nanoseconds << ", " << peer_nanoseconds << ']';
  return text.str();
}

std::string timed_rounds(Side& ours, Side* peer) {
  std::string pairs;
  repeat(rounds, [&](int round) {
    double peer_time = peer != nullptr && round % 2 == 1 ? peer->nanoseconds() : 0;
    double const our_time = ours.nanoseconds();
    if (peer != nullptr && round % 2 == 0) peer_time = peer->nanoseconds();
    if (round > 0) pairs += ", ";
    pairs += pair_text(our_time, peer_time);
  });
  return pairs;
}

void print_rounds(Comparison const& comparison, std::ostream& out) {
  Side ours{"ours",
            "",
            comparison.prepare,
            comparison.ours,
            comparison.is_right,
            comparison.workspace_bytes};
  auto peers = peers_of(comparison);
  ours.warm_up();
  for (auto& peer : peers) {
    peer.warm_up();
  }
  ++next_seed;
  if (once) return;

  Side* const peer = fastest(peers);
  bool const is_long =
      peer != nullptr && ours.first_seconds + peer->first_seconds > long_round_seconds;
  auto const pairs = is_long ? pair_text(1e9 * ours.first_seconds, 1e9 * peer->first_seconds)
                             : timed_rounds(ours, peer);
  out << ", \"nanoseconds\": [" << pairs << "], \"extra_bytes\": " << ours.extra_bytes;
  if (peer != nullptr) {
    out << ", \"peer_setting\": " << std::quoted(peer->setting)
        << ", \"peer_extra_bytes\": " << peer->extra_bytes;
  }
  print_roofs(comparison.roof, out);
}

void print_once(std::ostringstream const& line) {
  if (!ranks::is_first()) return;
  std::cout << "{\"asked\": " << size_asked << ", " << line.str() << "}" << std::endl;
}

void run_or_refuse(Index size) try {
  run_kernel(size_asked = size);
} catch (InputError const& refusal) {
  std::ostringstream line;
  line << "\"refused\": " << std::quoted(refusal.what());
  print_once(line);
}

}  // namespace

double seconds_of(std::function<void()> const& run) {
  Kokkos::fence();
  ranks::barrier();
  auto const start = Clock::now();
  run();
  Kokkos::fence();
  double const seconds = seconds_since(start);
#ifdef KOKKOS_ENABLE_CUDA
  if (auto const error = cudaGetLastError(); error != cudaSuccess) {
    throw Fault(cudaGetErrorString(error));
  }
#endif
  return seconds;
}

Kernel::Kernel(void (*run_comparisons)(Index size)) { run_kernel = run_comparisons; }

void compare(Comparison const& comparison) {
  bool const moves_bytes = comparison.roof == Roof::memory;
  double const bytes = moves_bytes ? comparison.work : comparison.bytes;
  std::ostringstream line;
  line << std::setprecision(15) << "\"input\": " << std::quoted(comparison.input)
       << ", \"size\": " << comparison.size << ", \"peer\": " << std::quoted(comparison.peer)
       << ", \"least_ratio\": " << comparison.least_ratio << ", \"work\": " << comparison.work
       << ", \"unit\": " << std::quoted(moves_bytes ? "B" : "FLOP") << ", \"bytes\": " << bytes
       << ", \"flops\": " << (moves_bytes ? comparison.flops : comparison.work)
       << ", \"input_bytes\": " << (comparison.input_bytes > 0 ? comparison.input_bytes : bytes)
       << ", \"ranks\": " << ranks::count()
       << ", \"threads\": " << Kokkos::DefaultHostExecutionSpace().concurrency();
  if (comparison.peer_work > 0) line << ", \"peer_work\": " << comparison.peer_work;
  try {
    print_rounds(comparison, line);
  } catch (WrongResult const& wrong) {
    line << ", \"wrong\": " << std::quoted(wrong.side);
  }
  print_once(line);
}

}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep;
  std::vector<std::string> const words(argv + 1, argv + argc);
  if (words.size() < 2) {
    std::cerr << "Usage: " << argv[0]
              << " SEED SIZE[,SIZE]... [once] [settle]. ./lab bench runs this.\n";
    return exit_bad_input;
  }
  try {
    bench::next_seed = std::stoull(words[0]);
    bench::once = std::count(words.begin(), words.end(), "once") > 0;
    bench::settle = std::count(words.begin(), words.end(), "settle") > 0;
    bench::ranks::start(argc, argv);
    {
      Kokkos::ScopeGuard const kokkos(argc, argv);
      std::istringstream sizes(words[1]);
      for (std::string size; getline(sizes, size, ',');) {
        bench::run_or_refuse(std::stoll(size));
      }
    }
    bench::ranks::stop();
    return exit_passed;
  } catch (std::exception const& fault) {
    std::cerr << fault.what() << '\n';
    return exit_fault;
  }
}
