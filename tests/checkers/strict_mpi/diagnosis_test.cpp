// The diagnosis, against random programs run by a simulated MPI.
#include "strict_mpi/diagnosis.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "harness/catch.hpp"

namespace {

using namespace lockstep::strict_mpi;

// Each rank makes a list of blocking sends and receives. The two ends of a message learn that it
// has passed at different moments, as real ranks do.
class Simulation {
 public:
  Simulation(int ranks, bool shuffled, std::mt19937& random) : ranks_(ranks) {
    for (int message = 0; message < 12; ++message) {
      auto const from = static_cast<int>(random() % ranks);
      auto const to = static_cast<int>((from + 1 + random() % (ranks - 1)) % ranks);
      Channel const channel{1, from, to, static_cast<int>(random() % 2)};
      ranks_[from].calls.push_back(channel);
      ranks_[to].calls.push_back(channel);
    }
    auto& calls = ranks_[0].calls;
    if (shuffled && calls.size() > 1) std::swap(calls[random() % calls.size()], calls.back());
  }

  // Lets one rank see that its call is over, if it is.
  bool advance(int number) {
    auto& rank = ranks_[number];
    if (rank.done == rank.calls.size()) return false;
    auto const channel = rank.calls[rank.done];
    auto const& peer = ranks_[channel.from == number ? channel.to : channel.from];
    if (started(peer, channel) < started(rank, channel)) return false;
    ++rank.done;
    return true;
  }

  Report report_of(int number) const {
    auto const& rank = ranks_[number];
    Report report{number, rank.done == rank.calls.size()};
    std::map<Channel, std::int64_t> counts;
    for (std::size_t i = 0; i <= rank.done && i < rank.calls.size(); ++i) {
      if (i < rank.done || rank.calls[i].from == number) ++counts[rank.calls[i]];
    }
    for (auto const& [channel, count] : counts) {
      (channel.from == number ? report.sent : report.received).push_back({channel, count});
    }
    if (report.returned) return report;
    auto const channel = rank.calls[rank.done];
    report.pending = {
        {channel.from == number ? Role::send : Role::receive, channel, counts[channel]}};
    return decode(encode(report));
  }

 private:
  struct Rank {
    std::vector<Channel> calls;
    std::size_t done = 0;
  };

  static long started(Rank const& rank, Channel const& channel) {
    auto const count = static_cast<long>(std::min(rank.done + 1, rank.calls.size()));
    return std::count(rank.calls.begin(), rank.calls.begin() + count, channel);
  }

  std::vector<Rank> ranks_;
};

}  // namespace

TEST_CASE("Reports of any age give a finding only if the program is stuck, and fresh ones do") {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same programs each time.
  int stuck_programs = 0;
  for (int program = 0; program < 300; ++program) {
    int const ranks = 2 + program % 4;
    Simulation simulation(ranks, program % 3 != 0, random);
    std::vector<Report> reports(ranks);
    auto const refresh = [&] {
      for (int rank = 0; rank < ranks; ++rank) {
        reports[rank] = simulation.report_of(rank);
      }
    };
    refresh();
    bool reported = false;
    for (int step = 0; step < 60; ++step) {
      auto const rank = static_cast<int>(random() % ranks);
      simulation.advance(rank);
      if (random() % 2 == 0) reports[rank] = simulation.report_of(rank);
      reported = reported || diagnose(reports).has_value();
    }
    for (int round = 0; round < 24 * ranks; ++round) {
      simulation.advance(round % ranks);
    }
    refresh();
    bool const stuck = !std::ranges::all_of(reports, &Report::returned);
    INFO("program " << program);
    REQUIRE((stuck || !reported));
    REQUIRE(diagnose(reports).has_value() == stuck);
    stuck_programs += stuck ? 1 : 0;
  }
  CHECK(stuck_programs > 30);
  CHECK(stuck_programs < 200);
}

TEST_CASE("A rank's sends take a round each, and different ranks' sends share one") {
  auto const rounds = [](std::vector<std::pair<int, int>> const& messages) {
    std::vector<Report> reports{{0}, {1}, {2}, {3}};
    for (auto const& [from, to] : messages) {
      reports[from].history.push_back({1, from, to, 0});
      reports[to].history.push_back({1, from, to, 0});
    }
    return message_rounds(reports);
  };
  CHECK(rounds({}) == 0);
  CHECK(rounds({{0, 1}, {0, 2}, {0, 3}}) == 3);
  CHECK(rounds({{0, 2}, {0, 1}, {2, 3}}) == 2);
  CHECK(rounds({{3, 2}, {2, 1}, {1, 0}}) == 3);
}
