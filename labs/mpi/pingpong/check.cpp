#include "judge/judge.hpp"

namespace {

using namespace lockstep::judge;

struct Kind {
  char const* name;
  double latency;
  double bandwidth;
};
constexpr Kind shared_memory{"shared memory", 0.4e-6, 10e9};
constexpr Kind infiniband{"InfiniBand", 1.2e-6, 20e9};
constexpr Kind ethernet{"Ethernet", 25e-6, 1e9};

bool is_close(double got, double expected) { return std::abs(got / expected - 1) <= 0.1; }

void expect_round_trips(Reply const& reply, int first, int second) {
  auto const readings =
      reply.scalar<int>("readings", first) + reply.scalar<int>("readings", second);
  expect(readings > 0, "Neither end of the link called MPI_Wtime.",
         "another clock was used, and only MPI_Wtime runs on the imaginary link's time");
  auto const messages = reply.scalar<int>("messages", first);
  auto const quieter =
      std::min(reply.count_on(first, "messages_sent"), reply.count_on(second, "messages_sent"));
  expect(messages > 0 && quieter >= 0.25 * messages &&
             reply.count("message_rounds") >= 0.75 * messages,
         fmt::format("Ranks {} and {} did not take turns to send.", first, second),
         "a message is not answered, or both ends send at once, so the time is not a round trip's");
}

Reply check_link(Kind const& kind, int first, int second) {
  if (first == second) not_run("a link needs two ranks");
  auto const latency = kind.latency * draw().real(0.7, 1.4);
  auto const bandwidth = kind.bandwidth * draw().real(0.7, 1.4);
  Request request("pingpong", fmt::format("{} from rank {} to rank {}", kind.name, first, second));
  request.set("first", first).set("second", second).set("setup", 200 * latency);
  // One round trip then reads as one tick or as two, and neither is near the truth.
  request.set("latency", latency).set("bandwidth", bandwidth).set("tick", 1.3 * latency);
  for (int rank = 0; rank < ranks(); ++rank) {
    request.set_on(rank, "clock", draw().real(0, 100))
        .set_on(rank, "partner", rank == first ? second : first);
  }
  auto reply = run(request);
  expect_round_trips(reply, first, second);

  auto const first_latency = reply.scalar<double>("latency", first);
  auto const first_bandwidth = reply.scalar<double>("bandwidth", first);
  bool const latency_right = is_close(first_latency, latency);
  suspect(is_close(first_latency, 2 * latency), "a round trip crosses the link twice");
  suspect(!latency_right && first_latency < 2 * latency &&
              reply.scalar<int>("messages", first) < 4 * reply.scalar<int>("readings", first),
          "too few round trips lie between two readings of the clock, whose ticks are coarse");
  suspect(first_latency > latency && !latency_right,
          "the slow first message is inside the timing, or the short message is not short");
  suspect(latency_right && !is_close(first_bandwidth, bandwidth),
          "the long message's time still holds the latency, or is that of a round trip, or is too "
          "few ticks of the clock");
  for (int rank = 0; rank < ranks(); ++rank) {
    auto const got_latency = reply.scalar<double>("latency", rank);
    auto const got_bandwidth = reply.scalar<double>("bandwidth", rank);
    expect(
        is_close(got_latency, latency) && is_close(got_bandwidth, bandwidth),
        fmt::format("The link has {:.3g} us and {:.3g} GB/s. Rank {} returned {:.3g} us and "
                    "{:.3g} GB/s.",
                    1e6 * latency, 1e-9 * bandwidth, rank, 1e6 * got_latency, 1e-9 * got_bandwidth),
        latency_right ? "only some ranks have the result, and every rank must return it" : "");
  }
  return reply;
}

TEST(ordinary, within_a_node) { check_link(shared_memory, 0, std::min(1, ranks() - 1)); }
TEST(ordinary, between_nodes) { check_link(infiniband, 0, ranks() - 1); }

TEST(edges, first_is_not_rank_0) { check_link(ethernet, ranks() - 1, (ranks() - 1) / 2); }

TEST(efficient, few_messages) { measured(check_link(infiniband, 0, 1).count("messages_sent")); }
TEST(efficient, few_bytes) { measured(check_link(infiniband, 0, 1).count("bytes_sent") / 1e6); }

// The real link that `lab scale` predicts from: the median of several fits, to the farthest rank.
TEST(scale, real_link) {
  constexpr int fits = 9;
  std::vector<Reply> replies;
  replies.reserve(fits);
  for (int fit = 0; fit < fits; ++fit) {
    replies.push_back(
        run_unwatched(Request("real_link", "a real link").set("second", ranks() - 1)));
  }
  for (auto const* name : {"latency", "bandwidth"}) {
    auto const figure = [&](Reply const& reply) { return reply.scalar<double>(name); };
    std::ranges::sort(replies, {}, figure);
    keep_figure(name, figure(replies[fits / 2]));
  }
}

}  // namespace
