// How both of the tuned sorts take a key apart.
#pragma once

#include <Kokkos_Core.hpp>

namespace lab::detail {

constexpr int digit_bits = 8;
constexpr int radix = 1 << digit_bits;
constexpr int digits = 4;  // An even number of passes ends in the View where it began.

// Digit 0 is the lowest. With the sign bit flipped, the order of the bits is that of signed keys.
KOKKOS_INLINE_FUNCTION int digit_of(int key, int digit) {
  return static_cast<int>(((static_cast<unsigned>(key) ^ (1U << 31U)) >> (digit * digit_bits)) %
                          radix);
}

}  // namespace lab::detail
