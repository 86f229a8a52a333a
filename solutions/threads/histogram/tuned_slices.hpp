// A CPU's histogram by bit slices, as in the bitslice lab. It stores nothing for a sample: one
// `and` finds which of 512 samples are in a bin, and one instruction counts them.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "tuned/bit_vector.hpp"
#include "warp/streaming.hpp"

namespace lab::detail {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;

using Bits = tuned::BitVector;

// The work grows with the bins, and shrinks with the length of a vector.
constexpr std::size_t most_sliced_bins = 256;
constexpr bool slicing_pays = tuned::bit_vector_length >= 512;

// Slice b holds bit b of each of a vector's length of samples. Their order changes, alike in all.
inline std::array<Bits, 8> slices_of(int const* samples) {
  std::array<Bits, 8> slices{};
  for (Bits& bytes : slices) {
    for (unsigned shift = 0; shift < 32; shift += 8, samples += sizeof(Bits) / sizeof(int)) {
      Bits ints;
      std::memcpy(&ints, samples, sizeof ints);
      bytes |= ints << shift;
    }
  }
  // Byte k of the eight vectors is an 8 x 8 matrix of bits. Swapping its corners transposes it.
  auto const swap_corners = [&](unsigned size, std::uint64_t low_halves) {
    for (unsigned k = 0; k < slices.size(); ++k) {
      if ((k & size) != 0) continue;
      Bits const differing = ((slices[k] >> size) ^ slices[k + size]) & low_halves;
      slices[k + size] ^= differing;
      slices[k] ^= differing << size;
    }
  };
  swap_corners(4, 0x0f0f'0f0f'0f0f'0f0f);
  swap_corners(2, 0x3333'3333'3333'3333);
  swap_corners(1, 0x5555'5555'5555'5555);
  return slices;
}

// For each number from 0 to 3, the samples in which these two slices encode it.
inline std::array<Bits, 4> decodeings(Bits ones, Bits twos) {
  return {~twos & ~ones, ~twos & ones, twos & ~ones, twos & ones};
}

// Counts the whole blocks, and returns the samples that are left.
inline std::span<int const> count_by_slices(std::span<int const> samples, std::span<int> counters) {
  constexpr std::size_t line = warp::cache_line_bytes / sizeof(int);
  constexpr std::size_t block_size = most_sliced_bins * line;
  constexpr std::size_t vectors = block_size / tuned::bit_vector_length;
  Bits totals[most_sliced_bins] = {};
  for (; samples.size() >= block_size; samples = samples.subspan(block_size)) {
    // The samples whose low four bits are each number, and those whose high four are.
    Bits low[16][vectors];
    Bits high[16][vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      auto const slices = slices_of(&samples[v * tuned::bit_vector_length]);
      auto const decode = [&](int bit, Bits(&matches)[16][vectors]) {
        auto const ones = decodeings(slices[bit], slices[bit + 1]);
        auto const fours = decodeings(slices[bit + 2], slices[bit + 3]);
        for (int number = 0; number < 16; ++number) {
          matches[number][v] = fours[number / 4] & ones[number % 4];
        }
      };
      decode(0, low);
      decode(4, high);
    }
    // This loop reads no samples, so it fetches the next block meanwhile, a line for each bin.
    int const* const next = samples.size() >= 2 * block_size ? &samples[block_size] : &samples[0];
    for (std::size_t row = 0; 16 * row < counters.size(); ++row) {
      for (std::size_t column = 0; column < 16; ++column) {
        std::size_t const bin = 16 * row + column;
        warp::prefetch(next + bin * line);
        Bits count{};
        for (std::size_t v = 0; v < vectors; ++v) {
          count += tuned::count_ones(high[row][v] & low[column][v]);
        }
        totals[bin] += count;
      }
    }
  }
  for (std::size_t bin = 0; bin < counters.size(); ++bin) {
    counters[bin] += static_cast<int>(tuned::sum_of_words(totals[bin]));
  }
  return samples;
}

}  // namespace lab::detail
