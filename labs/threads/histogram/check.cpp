#include "judge/judge.hpp"

#include "judge/instructions.hpp"

namespace {

using namespace lockstep::judge;

void suspect_causes(std::span<int const> got, std::vector<int> const& expected) {
  auto const every_bin = [&](auto holds) {
    return std::equal(got.begin(), got.end(), expected.begin(), holds);
  };
  bool const all_zero = every_bin([](int count, int) { return count == 0; });
  suspect(all_zero,
          "nothing reached counts. A ScatterView's copies stay apart until you call contribute");
  suspect(every_bin([](int count, int wanted) { return count == std::min(wanted, 1); }),
          "each bin that is used holds 1, so the kernel marks bins and does not count");
  suspect((threads() > 1 || on_gpu()) &&
              every_bin([](int count, int wanted) { return 0 <= count && count <= wanted; }),
          "threads update one bin at the same time, so some updates are lost");
}

void check_histogram(std::vector<int> const& samples, int bins, std::string const& about = {}) {
  std::vector<int> expected(bins);
  for (auto const sample : samples) {
    ++expected[sample];
  }
  auto const reply = run(countable("histogram", fmt::format("{} sample{}{}", samples.size(),
                                                            samples.size() == 1 ? "" : "s", about))
                             .set("samples", samples)
                             .set("bins", bins));
  suspect_causes(reply.exactly<int>(bins, "counts"), expected);
  expect_equal(reply, "counts", expected);
}

void check_uniform(std::size_t n, int bins) {
  check_histogram(draw().integers<int>(n, 0, bins - 1), bins);
}

TEST(contended, one_bin) {
  check_histogram(std::vector<int>(sized(100'000, 2'048), 3), 8, ", all in one bin");
}
TEST(contended, few_bins) { check_uniform(sized(200'003, 2'003), 5); }

TEST(parallel, in_a_kernel) {
  auto const n = sized(200'000, 4'096);
  expect_parallel(n * sizeof(int), [&] { check_uniform(n, 64); });
}

TEST(ordinary, small) { check_uniform(64, 10); }
TEST(ordinary, large) { check_uniform(sized(300'000, 4'096), 256); }

TEST(edges, no_samples) { check_histogram({}, 8); }
TEST(edges, no_bins) { check_histogram({}, 0); }
TEST(edges, one_sample) { check_histogram({6}, 7); }
TEST(edges, more_bins_than_samples) { check_uniform(101, 1'009); }

// Atomics on bins that belong to one team are not counted, since no other core waits for them.
TEST(efficient, private_copies) {
  measured(atomics_for_each(256, 768, [](std::size_t n) {
    check_uniform(n, 8);
    return n;
  }));
}

TEST(efficient, contention) {
  if (threads() < 2) not_run("threads can contend only on two cores or more");
  // The busy bins lie in the middle, so that neighbouring private copies share no busy cache line.
  measure_speedup("histogram_with_atomics", [] {
    check_histogram(draw().integers<int>(3'000'017, 512, 527), 1'024, ", crowded into 16 bins");
  });
}

}  // namespace
