#include "judge/judge.hpp"

namespace {

using namespace lockstep::judge;

Rounded sum_of_first(std::vector<double> const& values, std::size_t count) {
  Sum sum;
  for (std::size_t i = 0; i < count; ++i) {
    sum.add(values[i]);
  }
  return sum.rounded();
}

// `reversed` numbers the communicator's ranks the other way from MPI_COMM_WORLD's.
Reply check_sum(std::size_t n, bool reversed = false) {
  auto const values = draw().reals<double>(n);
  int const root = reversed ? ranks() - 1 : 0;
  Request request("scatter", elements(n) + (reversed ? ", ranks renumbered" : ""));
  for (int rank = 0; rank < ranks(); ++rank) {
    request.set_on(rank, "values", rank == root ? values : std::vector<double>{})
        .set_on(rank, "place", reversed ? -rank : rank);
  }
  auto reply = run(request);

  auto const total = sum_of_first(values, n);
  auto const left_over = n % ranks();
  auto const at_root = reply.scalar<double>("total", root);
  suspect(left_over > 0 && is_near(at_root, sum_of_first(values, n - left_over)),
          fmt::format("{} does not divide {}, and the {} left over went to no rank", ranks(), n,
                      elements(left_over)));
  for (int rank = 0; rank < ranks(); ++rank) {
    suspect(is_near(at_root, total) && !is_near(reply.scalar<double>("total", rank), total),
            "only rank 0 has the total, and every rank must return it");
    expect_near<double>(reply, "total", total, rank);
  }
  return reply;
}

// What each rank but the root received, in units of an even share.
std::vector<double> shares_received(std::size_t n) {
  auto const reply = check_sum(n);
  std::vector<double> shares;
  for (int rank = 1; rank < ranks(); ++rank) {
    shares.push_back(reply.count_on(rank, "bytes_received") * ranks() / (n * sizeof(double)));
  }
  return shares;
}

TEST(parallel, shared_out) {
  auto const n = std::size_t{4'800};
  // In a window that is never freed, a transfer may be counted at only one of its ends.
  auto const reply = check_sum(n);
  auto const moved = std::max(reply.count_on(0, "bytes_sent"), reply.count("bytes_received"));
  if (moved < 0.25 * n * sizeof(double)) {
    fail("not_parallel",
         fmt::format("Only {:.0f} bytes passed between the ranks, so rank 0 summed nearly all of "
                     "the {} values by itself.",
                     moved, n),
         "the values were never shared out");
  }
  if (reply.count_on(0, "bytes_received") == 0 &&
      reply.count("bytes_sent") == reply.count_on(0, "bytes_sent")) {
    fail("not_parallel",
         "No other rank sent anything back, so rank 0 summed all the values itself.",
         "the shares were sent out, but the ranks' own sums are not used");
  }
}

TEST(ordinary, divides_evenly) { check_sum(120); }
TEST(ordinary, large) { check_sum(sized(120'000, 2'400)); }

TEST(remainders, prime_sized) { check_sum(1'019); }
TEST(remainders, fewer_values_than_ranks) { check_sum(std::max(ranks() - 1, 1)); }

TEST(edges, empty) { check_sum(0); }
TEST(edges, another_communicator) { check_sum(60, true); }

TEST(efficient, even_shares) {
  double furthest = 0;
  for (auto const share : shares_received(4'003)) {
    furthest = std::max(furthest, std::abs(share - 1));
  }
  measured(100 * furthest);
}

TEST(efficient, few_messages) {
  auto const reply = check_sum(1'019);
  measured(reply.count("messages_sent") / ranks());
}

}  // namespace
