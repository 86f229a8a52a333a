// Operations between the lanes of one warp, which Kokkos does not offer portably.
//
// A warp is `width` neighbouring threads of a team. Call these inside a TeamPolicy kernel whose
// team size times vector length is a multiple of `width`, and from every lane of the warp at once.
// On a CPU a warp has one lane, so code written in terms of `width` runs there unchanged.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

#include "warp/native.hpp"

namespace lockstep::warp {

// 32 on CUDA, 64 on HIP, and 1 on a CPU. The model GPU tries both 32 and 64.
inline constexpr int width = native::width;

// For team sizes fixed at compile time. A CPU may offer a team no more than one thread.
inline constexpr bool on_gpu = width > 1;

// One bit a lane, with lane 0 lowest.
using Mask = std::uint64_t;

// The caller's place in its warp, from 0 to width - 1.
KOKKOS_INLINE_FUNCTION int lane() { return native::lane(); }

// Waits for the warp, and makes each lane's earlier writes visible to the others.
KOKKOS_INLINE_FUNCTION void sync() { native::sync(); }

// The value held by lane `source`. T is any trivially copyable type.
template <class T>
KOKKOS_INLINE_FUNCTION T shuffle(T value, int source) {
  return native::shuffle(value, source & (width - 1));
}

// The value held `distance` lanes above, or the caller's own if there is no such lane.
template <class T>
KOKKOS_INLINE_FUNCTION T shuffle_down(T value, int distance) {
  int const source = lane() + distance;
  return shuffle(value, source < width ? source : lane());
}

// The value held `distance` lanes below, or the caller's own if there is no such lane.
template <class T>
KOKKOS_INLINE_FUNCTION T shuffle_up(T value, int distance) {
  int const source = lane() - distance;
  return shuffle(value, source >= 0 ? source : lane());
}

// The value held by the lane whose number differs from the caller's in these bits.
template <class T>
KOKKOS_INLINE_FUNCTION T shuffle_xor(T value, int bits) {
  return shuffle(value, lane() ^ bits);
}

// The lanes that vote true.
KOKKOS_INLINE_FUNCTION Mask ballot(bool vote) { return native::ballot(vote); }
KOKKOS_INLINE_FUNCTION bool any(bool vote) { return ballot(vote) != 0; }
KOKKOS_INLINE_FUNCTION bool all(bool vote) { return ballot(!vote) == 0; }

KOKKOS_INLINE_FUNCTION int count(Mask lanes) { return native::count(lanes); }
KOKKOS_INLINE_FUNCTION Mask lanes_below(int first_left_out) {
  return first_left_out >= 64 ? ~Mask{0} : (Mask{1} << first_left_out) - 1;
}

// The lowest lane in the mask, or `width` if it is empty.
KOKKOS_INLINE_FUNCTION int first(Mask lanes) {
  return lanes == 0 ? width : count(~lanes & (lanes - 1));
}

// Combines the lanes' values with a commutative operation. Every lane gets the result.
template <class T, class Combine>
KOKKOS_INLINE_FUNCTION T reduce(T value, Combine const& combine) {
  for (int bit = width / 2; bit > 0; bit /= 2) {
    value = combine(value, shuffle_xor(value, bit));
  }
  return value;
}

template <class T>
KOKKOS_INLINE_FUNCTION T sum(T value) {
  return reduce(value, [](T a, T b) { return a + b; });
}

template <class T>
KOKKOS_INLINE_FUNCTION T min(T value) {
  return reduce(value, [](T a, T b) { return b < a ? b : a; });
}

template <class T>
KOKKOS_INLINE_FUNCTION T max(T value) {
  return reduce(value, [](T a, T b) { return a < b ? b : a; });
}

// The sum of the values of this lane and of all below it.
template <class T>
KOKKOS_INLINE_FUNCTION T inclusive_sum(T value) {
  for (int distance = 1; distance < width; distance *= 2) {
    T const below = shuffle_up(value, distance);
    if (lane() >= distance) value += below;
  }
  return value;
}

}  // namespace lockstep::warp
