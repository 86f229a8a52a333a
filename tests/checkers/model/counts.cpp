#include <KokkosBlas.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Kokkos_Sort.hpp>
#include <random>
#include <set>

#include "harness/catch.hpp"
#include "observe.hpp"
#include "patterns.hpp"

namespace {

using Ints = Kokkos::View<int*>;

Observed counted(std::function<void()> const& code) {
  auto observed = observe([&] { return code(), true; });
  INFO(observed.messages());
  REQUIRE(observed.messages().empty());
  REQUIRE(observed.returned_true);
  return observed;
}

template <class Body>
Observed::Counts loop_counts(int n, Body const& body) {
  return counted([&] {
           Ints const x("x", 1 << 20);
           Kokkos::parallel_for(
               "loop", n, KOKKOS_LAMBDA(int i) { body(x, i); });
         })
      .counts;
}

}  // namespace

TEST_CASE("the worked values of transactions, banks and lanes") {
  auto kernels = counted(pattern::run_all).kernels;
  for (auto const& [label, sectors] : std::map<std::string, double>{{"stride_1", 4},
                                                                    {"stride_2", 8},
                                                                    {"stride_8", 32},
                                                                    {"one_address", 1},
                                                                    {"misaligned", 5},
                                                                    {"bytes", 1},
                                                                    {"doubles", 8},
                                                                    {"vectors", 16},
                                                                    {"structures", 12},
                                                                    {"ragged_rows", 2.5},
                                                                    {"mdrange_left", 4},
                                                                    {"mdrange_right", 32},
                                                                    {"transpose_33", 4}}) {
    INFO(label);
    CHECK(kernels[label].at("sectors_per_load") == sectors);
  }
  for (auto const& [label, ways] : std::map<std::string, double>{
           {"banks_2", 2}, {"banks_32", 32}, {"banks_33", 1}, {"banks_one_word", 1}}) {
    INFO(label);
    CHECK(1 + kernels[label].at("scratch_load_conflicts") / kernels[label].at("teams") == ways);
    CHECK(kernels[label].at("scratch_store_conflicts") == 0);
  }
  CHECK(kernels["banks_doubles_1"].at("bank_conflict_degree") == 1);
  CHECK(kernels["transpose_32"].at("bank_conflict_degree") == 16.5);
  CHECK(kernels["transpose_33"].at("bank_conflict_degree") == 1);
  CHECK(kernels["half_warp"].at("lane_efficiency") == 0.5);
  CHECK(kernels["transpose_33"].at("lane_efficiency") == 1);
}

TEST_CASE("paths of 20 and 12 instructions take 32 turns, unless whole warps branch") {
  auto const turns = [](int lanes_together) {
    return loop_counts(64, [=](Ints const& x, int i) {
      if (i / lanes_together % 2 == 0) {
        for (int k = 0; k < 20; ++k) {
          x(64 * k + i) = 1;
        }
      } else {
        for (int k = 0; k < 12; ++k) {
          x(64 * k + i) = 2;
        }
      }
    });
  };
  CHECK(turns(16).at("store_requests") == 2 * 32);
  CHECK(turns(16).at("step_efficiency") == Approx(0.5).margin(0.06));
  CHECK(turns(32).at("store_requests") == 20 + 12);
  CHECK(turns(32).at("step_efficiency") == 1);
}

TEST_CASE("lanes meet again in every iteration of any loop") {
  // In each round, the lanes that are still looping part two ways and then store together.
  auto const seed = GENERATE(1U, 2U, 3U, 4U);
  std::mt19937 random(seed);
  std::array<unsigned, 32> choices{};
  std::array<int, 32> rounds{};
  std::set<std::pair<int, unsigned>> paths;
  for (int lane = 0; lane < 32; ++lane) {
    choices[lane] = random();
    rounds[lane] = static_cast<int>(random() % (seed == 4 ? 3000 : 20));
    for (int k = 0; k < rounds[lane]; ++k) {
      paths.emplace(k, choices[lane] >> k % 32 & 1U);
    }
  }
  auto const counts = loop_counts(32, [=](Ints const& x, int lane) {
    int k = 0;
    while (true) {
      if (k == rounds[lane]) break;
      int const at = 32 * k + lane;
      x(at) = 1;
      if ((choices[lane] >> k++ % 32 & 1U) != 0) {
        x(at) = 2;
        continue;
      }
      x(at) = 3;
    }
  });
  CHECK(counts.at("store_requests") == std::ranges::max(rounds) + paths.size());
}

TEST_CASE("a value that is still in a register is loaded once") {
  auto const counts =
      loop_counts(32, [](Ints const& x, int i) { x(i) = x(i) * std::max(x(i), 0); });
  CHECK(counts.at("load_requests") == 1);
  CHECK(counts.at("kernel_bytes") == 32 * 8);
}

TEST_CASE("one iteration that does everything is the busiest") {
  auto const counts = loop_counts(64, [](Ints const& x, int i) {
    if (i == 0) std::fill_n(x.data(), 1000, 1);
  });
  CHECK(counts.at("busiest_bytes") == counts.at("kernel_bytes"));
  CHECK(loop_counts(64, [](Ints const& x, int i) { x(i) = 1; }).at("busiest_bytes") == 4);
}

TEST_CASE("atomics are counted by address") {
  auto const counts = loop_counts(300, [](Ints const& x, int i) { Kokkos::atomic_inc(&x(i % 3)); });
  CHECK(counts.at("atomics") == 300);
  CHECK(counts.at("atomics_on_one_address") == 100);
}

TEST_CASE("counters on one cache line are falsely shared, and padded ones are not") {
  auto const shared = [](int stride) {
    return loop_counts(4,
                       [=](Ints const& x, int i) {
                         for (int k = 0; k < 11; ++k) {
                           ++x(i * stride);
                         }
                       })
        .at("falsely_shared_writes");
  };
  CHECK(shared(1) == 40);
  CHECK(shared(16) == 0);
}

TEST_CASE("a dynamic schedule evens out a triangle of work") {
  auto const imbalance = [](auto schedule) {
    return counted([] {
             Kokkos::parallel_for(
                 "triangle", Kokkos::RangePolicy<decltype(schedule)>(0, 400), KOKKOS_LAMBDA(int i) {
                   for (int k = 0; k < i;) {
                     ++k;
                   }
                 });
           })
        .counts.at("worker_imbalance");
  };
  CHECK(imbalance(Kokkos::Schedule<Kokkos::Static>()) == Approx(15.0 / 8).margin(0.05));
  CHECK(imbalance(Kokkos::Schedule<Kokkos::Dynamic>()) == Approx(1).margin(0.05));
}

TEST_CASE("copies, allocations, fences and overlap") {
  auto const counts =
      counted([] {
        auto const spaces =
            Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1);
        Kokkos::View<int*, Kokkos::SharedHostPinnedSpace> const pinned("pinned", 100);
        Ints const x("x", 100);
        Ints const y("y", 10);
        Kokkos::deep_copy(spaces[0], x, pinned);
        Kokkos::parallel_for(
            "beside", Kokkos::RangePolicy(spaces[1], 0, 10), KOKKOS_LAMBDA(int i) { y(i) = 1; });
        Kokkos::fence();
        on_host(y);
      }).counts;
  for (auto const& [name, value] : Observed::Counts{{"allocations", 4},
                                                    {"bytes_allocated", 880},
                                                    {"copies", 2},
                                                    {"bytes_to_device", 400},
                                                    {"bytes_to_host", 40},
                                                    {"bytes_overlapped", 400},
                                                    {"bytes_accessed", 480},
                                                    {"instances", 2},
                                                    {"fences", 1},
                                                    {"launches", 1},
                                                    {"launches.scan", 0}}) {
    INFO(name);
    CHECK(counts.at(name) == value);
  }
}

TEST_CASE("library calls compute their results and are counted") {
  auto const observed = observe([] {
    Kokkos::View<double*> const x("x", 3);
    Kokkos::View<double*> const y("y", 3);
    Kokkos::View<double**> const a("a", 2, 2);
    Kokkos::View<double**> const c("c", 2, 2);
    Kokkos::deep_copy(x, 2);
    Kokkos::deep_copy(a, 3);
    KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace> const diagonal(
        "diagonal", 3, 3, 3, x, counting(4), counting(3));
    KokkosSparse::spmv("N", 1.0, diagonal, x, 0.0, y);
    KokkosBlas::axpby(1.0, x, 2.0, y);
    KokkosBlas::gemm("N", "T", 1.0, a, a, 0.0, c);
    Kokkos::sort(y);
    return KokkosBlas::dot(x, y) == 60 && values_of(c) == std::vector(4, 18.0);
  });
  CHECK(observed.returned_true);
  CHECK(observed.counts.at("library_calls") == 5);
  CHECK(observed.counts.at("library_calls.sort") == 1);
}
