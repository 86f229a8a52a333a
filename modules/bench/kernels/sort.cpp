// sort: sorts 32-bit keys, against std::sort on oneTBB or CUB's radix sort.
#include "harness/comparison.hpp"
#include "kernels/cub_peer.hpp"
#include "radix_sort.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_radix_sort.cuh>
#else
#include "kernels/tbb_peer.hpp"
#endif

namespace lockstep::bench::sort_kernel {
namespace {

using Keys = Kokkos::View<int*>;

#ifdef KOKKOS_ENABLE_CUDA

// With two buffers CUB needs no copy, and its four passes end in the first.
std::vector<PeerSetting> peers(Keys keys) {
  auto const spare = allocate<int>("spare", keys.extent(0));
  auto const sort = [=](void* workspace, std::size_t& bytes) {
    cub::DoubleBuffer<int> buffers(keys.data(), spare.data());
    auto const error =
        cub::DeviceRadixSort::SortKeys(workspace, bytes, buffers, keys.extent_int(0));
    // A small input is sorted in one pass, and so ends in the other buffer.
    if (buffers.Current() != keys.data() && workspace != nullptr) {
      Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), keys, spare);
    }
    return error;
  };
  return {cub_setting("SortKeys, double buffer", sort,
                      sizeof(int) * static_cast<double>(spare.size()))};
}

#else

std::vector<PeerSetting> peers(Keys keys) {
  auto const settings = parallel_policy_settings(
      [=](auto const& policy) { std::sort(policy, keys.data(), keys.data() + keys.size()); });
  return {settings.front()};  // Both policies run the same sort, and it is too slow to try twice.
}

#endif

// The sum of these over an array does not depend on its order, and changes if any key does.
KOKKOS_INLINE_FUNCTION std::uint64_t fingerprint(int key) {
  std::uint64_t const bits = (static_cast<std::uint64_t>(key) + 1) * 0x9e3779b97f4a7c15U;
  return (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
}

// All 32 bits are random. Returns the sum of the keys' fingerprints.
std::uint64_t draw(Keys keys, std::uint64_t seed) {
  std::uint64_t total = 0;
  Kokkos::parallel_reduce(
      "sort::draw", Range(0, keys.extent(0)),
      KOKKOS_LAMBDA(Index i, std::uint64_t & sum) {
        keys(i) =
            static_cast<int>(whole_number(seed, 2 * i) * 2048 ^ whole_number(seed, 2 * i + 1));
        sum += fingerprint(keys(i));
      },
      total);
  return total;
}

bool is_sorted(Keys keys, std::uint64_t drawn) {
  Range const all(0, keys.extent(0));
  Index descents = 0;
  Kokkos::parallel_reduce(
      "sort::check_order", all,
      KOKKOS_LAMBDA(Index i, Index & count) { count += i > 0 && keys(i - 1) > keys(i) ? 1 : 0; },
      descents);
  std::uint64_t total = 0;
  Kokkos::parallel_reduce(
      "sort::check_keys", all,
      KOKKOS_LAMBDA(Index i, std::uint64_t & sum) { sum += fingerprint(keys(i)); }, total);
  return descents == 0 && total == drawn;
}

void compare_sort(Index size) {
  Index const n = size > 0 ? size : beyond_the_caches();
  double const input_bytes = sizeof(int) * static_cast<double>(n);
  // Each side needs as much again. On a GPU both keep theirs, and some status words.
  require_memory((on_gpu ? 3.15 : 3.0) * input_bytes);
  require_int_size(n);
  auto const keys = allocate<int>("keys", n);
  std::uint64_t drawn = 0;
  // The work is what Onesweep moves: one read to count, and four passes that read and write. A CPU
  // does three of its passes in its caches, so it reads to count and then makes two.
  compare({.input = "uniform",
           .size = n,
           .roof = Roof::memory,
           .work = (on_gpu ? 9 : 5) * input_bytes,
           .least_ratio = on_gpu ? 0.55 : 3.0,
           .flops = 8.0 * static_cast<double>(n),
           .input_bytes = input_bytes,
           .prepare = [&](std::uint64_t seed) { drawn = draw(keys, seed); },
           .is_right = [&] { return is_sorted(keys, drawn); },
           .ours = [&] { lab::radix_sort(keys); },
           .peer = on_gpu ? "CUB" : "std::sort on oneTBB",
           .peer_settings = peers(keys)});
}

Kernel const kernel(compare_sort);

}  // namespace
}  // namespace lockstep::bench::sort_kernel
