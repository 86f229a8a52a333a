// What a file of kernels/ uses to set our code against a peer.
#pragma once

#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace lockstep::bench {

using Index = std::int64_t;
using Range = Kokkos::RangePolicy<Kokkos::IndexType<Index>>;

constexpr bool on_gpu =
    !std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;

// The ceiling that limits a kernel. Work is in bytes for the first, and in FLOP for the others.
// No probe reaches the tensor cores, so theirs is `unmeasured`.
enum class Roof { memory, arithmetic, arithmetic_of_one_core, unmeasured };

// One way to call the peer. Only the fastest is compared with ours.
struct PeerSetting {
  std::string name;
  std::function<void()> run;
  double workspace_bytes = 0;  // Allocated beforehand. What a run allocates is measured.
};

// Under MPI, sizes and amounts of work are totals over the ranks.
struct Comparison {
  std::string input;  // A word for the kind of data.
  Index size = 0;
  Roof roof = Roof::memory;
  double work = 0;
  double least_ratio = 0;

  // `work` is one of these two. The other gives the kernel its place on the roofline.
  double flops = 0;
  double bytes = 0;

  double input_bytes = 0;      // A tenth of it is allowed as extra memory. By default, `bytes`.
  double workspace_bytes = 0;  // Allocated for ours beforehand. What a run allocates is measured.

  // Before each run, of either side: draws the inputs from the seed, and poisons the outputs.
  std::function<void(std::uint64_t seed)> prepare{};
  // After each run, of either side.
  std::function<bool()> is_right{};

  std::function<void()> ours{};
  std::string peer{};
  std::vector<PeerSetting> peer_settings{};  // None for a kernel that has against = "threads".

  // For a peer that computes something else. With `peer_work`, the ratio is one of rates.
  std::function<void(std::uint64_t seed)> prepare_peer{};
  std::function<bool()> peer_is_right{};
  double peer_work = 0;
};

// Times the two sides alternately, and prints the times as one line of JSON for the bench command.
void compare(Comparison const& comparison);

// Each file of kernels/ defines one of these. `size` counts elements of input, and is 0 for the
// kernel's usual size.
struct Kernel {
  explicit Kernel(void (*run_comparisons)(Index size));
};

// A length at which an array of doubles is far larger than the caches.
Index beyond_the_caches();

// The side of the largest square matrix that has at most this many elements.
inline Index side_of_square(Index elements) { return static_cast<Index>(std::sqrt(elements)); }

// Throws, naming both sizes, unless this many bytes are free in the default memory space.
// Under MPI every rank calls it, with the bytes of its own part.
void require_memory(double bytes);

// Element `i` of the input `seed`: a whole number in [-2^20, 2^20). Sums of up to 2^32 of these are
// exact in a double, in any order, so that a check can notice one lost element.
KOKKOS_INLINE_FUNCTION Index whole_number(std::uint64_t seed, Index i) {
  std::uint64_t bits = (seed << 40U) + static_cast<std::uint64_t>(i);
  bits *= 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
  return static_cast<Index>(bits >> 43U) - (Index{1} << 20);
}

template <class T>
Kokkos::View<T*> allocate(std::string const& label, Index n) {
  return Kokkos::View<T*>(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), n);
}

}  // namespace lockstep::bench
