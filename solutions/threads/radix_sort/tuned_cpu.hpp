// The tuned sort for a CPU. It starts from the highest digit, which parts the keys into buckets
// that fit a core's cache. The other three passes then wait neither for memory nor for another
// core.
//
// For 2^25 random keys on two cores of an AMD EPYC, that took the solution's 750 ms to 180. Most of
// what is left is the two stores that a scatter makes for a key: neither prefetching their places
// nor batching them gained anything. A fifth goes on the first touch of the spare View's pages.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "tuned_digits.hpp"

namespace lab::detail {

using Host = Kokkos::DefaultHostExecutionSpace;
using Places = std::array<unsigned, radix>;

// Keys that differ only in their lowest `digits_left` digits, and as much room elsewhere. Each of
// those digits moves them to the other side once.
struct Bucket {
  int* keys;
  int* room;
  std::size_t size;
  int digits_left;
};

inline void scatter(std::span<int const> from, int digit, Places places, int* to) {
  for (int const key : from) {
    to[places[digit_of(key, digit)]++] = key;
  }
}

// Step 1: all threads together part a bucket by its highest digit.
inline std::vector<Bucket> split(Bucket const& bucket) {
  int const digit = bucket.digits_left - 1;
  std::size_t const threads = Host().concurrency();
  auto const start = [&](std::size_t thread) { return bucket.size * thread / threads; };
  Kokkos::RangePolicy<Host> const each_thread(0, threads);

  std::vector<Places> places(threads);
  Kokkos::parallel_for("radix_sort::count", each_thread, [&](std::size_t thread) {
    Places counts{};
    for (std::size_t i = start(thread), end = start(thread + 1); i < end; ++i) {
      ++counts[digit_of(bucket.keys[i], digit)];
    }
    places[thread] = counts;
  });
  Host().fence();

  std::vector<Bucket> parts;
  unsigned end = 0;
  for (int value = 0; value < radix; ++value) {
    unsigned const first = end;
    for (Places& of_thread : places) {
      end += std::exchange(of_thread[value], end);
    }
    if (end > first)
      parts.push_back({bucket.room + first, bucket.keys + first, end - first, digit});
  }

  Kokkos::parallel_for("radix_sort::split", each_thread, [&](std::size_t thread) {
    scatter({bucket.keys + start(thread), bucket.keys + start(thread + 1)}, digit, places[thread],
            bucket.room);
  });
  Host().fence();
  return parts;
}

// Step 2: one thread finishes a bucket, from its lowest digit up. One read counts all its digits.
inline void sort_alone(Bucket bucket) {
  std::array<Places, digits> places{};
  for (std::size_t i = 0; i < bucket.size; ++i) {
    int const key = bucket.keys[i];
    for (int digit = 0; digit < digits; ++digit) {
      if (digit < bucket.digits_left) ++places[digit][digit_of(key, digit)];
    }
  }
  for (int digit = 0; digit < bucket.digits_left; ++digit, std::swap(bucket.keys, bucket.room)) {
    std::exclusive_scan(places[digit].begin(), places[digit].end(), places[digit].begin(), 0U);
    scatter({bucket.keys, bucket.size}, digit, places[digit], bucket.room);
  }
}

inline void sort_buckets(std::vector<Bucket> const& buckets, std::size_t most_alone) {
  using Dynamic = Kokkos::RangePolicy<Host, Kokkos::Schedule<Kokkos::Dynamic>>;
  Kokkos::parallel_for("radix_sort::buckets", Dynamic(0, buckets.size()), [&](std::size_t k) {
    if (buckets[k].size <= most_alone) sort_alone(buckets[k]);
  });
  Host().fence();
  for (Bucket const& bucket : buckets) {
    if (bucket.size > most_alone && bucket.digits_left > 0) sort_buckets(split(bucket), most_alone);
  }
}

inline void sort_on_cpu(std::span<int> keys, int* spare) {
  // A bucket is split again if it is far beyond the cache, or too much of the work for one thread.
  std::size_t const share = keys.size() / Host().concurrency();
  std::size_t const most_alone = std::clamp<std::size_t>(share / 4, 1 << 13, 3 << 17);
  sort_buckets({{keys.data(), spare, keys.size(), digits}}, most_alone);
}

}  // namespace lab::detail
