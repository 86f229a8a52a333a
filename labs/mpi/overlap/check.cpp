#include "judge/judge.hpp"

namespace {

using namespace lockstep::judge;

// One call of `update`, as the driver saw it.
struct Update {
  int first;
  int last;
  bool overlaps;
  bool receive_pending;
};

std::vector<Update> updates_on(Reply const& reply, int rank) {
  auto const numbers = reply.values<int>("updates", rank);
  std::vector<Update> updates;
  for (std::size_t k = 0; k + 3 < numbers.size(); k += 4) {
    Update const update{numbers[k], numbers[k + 1], numbers[k + 2] != 0, numbers[k + 3] != 0};
    if (update.first < update.last) updates.push_back(update);
  }
  return updates;
}

void expect_each_row_once(std::vector<Update> const& updates, int rows, int rank) {
  std::vector<int> times(rows + 1);
  for (auto const& update : updates) {
    expect(update.first >= 1 && update.last <= rows + 1,
           fmt::format("Rank {} called update({}, {}), but its own rows are 1 to {}.", rank,
                       update.first, update.last, rows));
    for (int row = update.first; row < update.last; ++row) {
      ++times[row];
    }
  }
  for (int row = 1; row <= rows; ++row) {
    expect(
        times[row] == 1,
        fmt::format("On rank {}, row {} of {} was updated {} times.", rank, row, rows, times[row]),
        rows == 1 ? "in a strip of one row, the top row is also the bottom row" : "");
  }
}

Reply check_step(int plate_rows, int width) {
  auto const plate = draw().reals<double>((plate_rows + 2) * width);
  auto const start = [&](int rank) { return plate_rows * rank / ranks(); };
  auto const strip = [&](int rank) {
    return std::vector(plate.begin() + start(rank) * width,
                       plate.begin() + (start(rank + 1) + 2) * width);
  };
  Request request("overlap", fmt::format("{} rows of {}", plate_rows, width));
  for (int rank = 0; rank < ranks(); ++rank) {
    auto u = strip(rank);
    if (rank > 0) std::fill_n(u.begin(), width, lockstep::wire::poison<double>());
    if (rank + 1 < ranks()) std::fill_n(u.rbegin(), width, lockstep::wire::poison<double>());
    lockstep::wire::Extents const extents{u.size() / width, static_cast<std::size_t>(width)};
    request.set_on(rank, "u", u, extents).set_on(rank, "next", std::vector(u.size(), 0.0), extents);
  }
  auto reply = run(request);

  for (int rank = 0; rank < ranks(); ++rank) {
    auto const u = strip(rank);
    int const rows = start(rank + 1) - start(rank);
    auto const updates = updates_on(reply, rank);
    expect_each_row_once(updates, rows, rank);
    auto const got = reply.exactly<double>(u.size(), "u", rank);
    suspect(
        (rank == 0 && got.front() != u.front()) || (rank + 1 == ranks() && got.back() != u.back()),
        "a fixed ghost row at the end of the plate was overwritten. A receive from "
        "MPI_PROC_NULL does not fill its buffer, so do not copy that buffer to the strip");
    suspect(std::isnan(got.front()), "the upper ghost row was never filled from the rank above");
    suspect(std::isnan(got.back()), "the lower ghost row was never filled from the rank below");
    expect_equal(reply, "u", u, rank);
    auto const is_early = [&](Update const& update) {
      return update.receive_pending &&
             ((update.first == 1 && rank > 0) || (update.last == rows + 1 && rank + 1 < ranks()));
    };
    if (!std::ranges::all_of(reply.values<double>("next", rank), [](double x) { return x == x; })) {
      fail("wrong_answer",
           fmt::format("On rank {}, a row was updated before the ghost row beside it was filled.",
                       rank),
           std::ranges::any_of(updates, is_early)
               ? "an edge row is updated while a receive is pending, so the wait comes too late"
               : "the ghost row is copied into the strip only after the update");
    }
    auto const oracle = [&](std::size_t k) {
      bool const ghost = k < static_cast<std::size_t>(width) || k + width >= u.size();
      return ghost ? Rounded{} : Rounded{(u[k - width] + 2 * u[k] + u[k + width]) / 4, 1};
    };
    expect_near<double>(reply, "next", u.size(), oracle, rank);
  }
  return reply;
}

TEST(ordinary, small) { check_step(24, 5); }
TEST(ordinary, wide) { check_step(23, static_cast<int>(sized(1'031, 67))); }

TEST(thin_strips, one_row_each) { check_step(ranks(), 7); }
TEST(thin_strips, one_or_two_rows) { check_step(2 * ranks() - 1, 7); }

TEST(efficient, interior_first) {
  constexpr int rows = 40;
  constexpr int width = 8;
  auto const reply = check_step(rows * ranks(), width);
  auto const rows_sent = reply.count("bytes_sent") / (width * sizeof(double));
  if (rows_sent > 1.5 * 2 * (ranks() - 1)) {
    fail("inefficient",
         fmt::format("The ranks send {:.3g} rows, where they need {}.", rows_sent,
                     2 * (ranks() - 1)),
         "more than the edge rows is sent. Only the messages that fill the ghost rows count as "
         "overlapped");
  }
  int fewest = rows;
  for (int rank = 0; rank < ranks(); ++rank) {
    int hidden = 0;
    for (auto const& update : updates_on(reply, rank)) {
      if (update.overlaps) hidden += update.last - update.first;
    }
    fewest = std::min(fewest, hidden);
  }
  measured(static_cast<double>(fewest) / rows);
}

TEST(efficient, edges_only) {
  constexpr int width = 16;
  measured(check_step(40 * ranks(), width).most_on_a_rank("bytes_copied") /
           (width * sizeof(double)));
}

}  // namespace
