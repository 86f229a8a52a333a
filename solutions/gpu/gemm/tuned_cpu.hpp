// gemm on a CPU.
//
// 1. A block of c, 6 rows by a few vectors, stays in registers for a long run of p.
// 2. A thread copies a panel of b into its own level 2 cache, in the order in which the blocks will
//    read it, and then runs its rows of a past that panel. Six rows of a are six plain streams, so
//    a is read where it lies.
// 3. Threads share nothing and never wait. Each takes an equal run of the work, counted panel by
//    panel, which balances any shape on any number of threads.
// 4. A block asks early for its part of c, and for the rows of a that the next band will need.
//    On two cores of an AMD EPYC the first gained about 6%, and the second about 9% when compiled
//    for AVX2, but nothing that could be told from noise with AVX-512.
#pragma once

#include <Kokkos_SIMD.hpp>
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "gemm.hpp"

namespace lab::detail {

namespace KE = Kokkos::Experimental;
using Floats = KE::simd<float>;
using Index = std::int64_t;

constexpr int lanes = Floats::size();
constexpr int line_bytes = 64;
constexpr int line = line_bytes / sizeof(float);

// The sums, a row of b and an element of a take 29 of the 32 registers of AVX-512, and 15 of the 16
// of AVX2. For NEON, GCC loads all six elements of a at once, which leaves room for three vectors.
constexpr int band = 6;
constexpr int vectors = lanes == 16 ? 4 : (lanes == 4 ? 3 : 2);
constexpr int strip = vectors * lanes;

// Half of a usual level 2 cache. A deep panel means few passes over c.
constexpr int panel_width = 128 / strip * strip;
constexpr int panel_depth = lanes == 16 ? 1024 : 512;

constexpr Index pieces(Index whole, Index piece) { return (whole + piece - 1) / piece; }

// A band of rows of a, a strip of the panel, and the block of c that is their product.
struct Block {
  float const* a[band];  // Past the edge these repeat the last row, whose sums are dropped.
  float const* b;
  float* c[band];
  Index to_next_band;  // In a.
  int rows;
  int columns;
  int depth;
  bool adds;  // The first panel overwrites c, which saves a pass to zero it.
};

inline void write(Floats sum, float* to, int columns, bool adds) {
  constexpr auto unaligned = KE::simd_flag_default;
  float const* const from = to;
  if (columns >= lanes) {
    if (adds) sum += KE::simd_unchecked_load<Floats>(from, unaligned);
    KE::simd_unchecked_store(sum, to, unaligned);
  } else {
    Floats const lane([](int i) { return static_cast<float>(i); });
    auto const inside = lane < Floats(static_cast<float>(columns));
    if (adds) sum += KE::simd_partial_load(from, inside, unaligned);
    KE::simd_partial_store(sum, to, inside, unaligned);
  }
}

template <int Vectors>
void multiply_block(Block const& block) {
  if constexpr (Vectors > 1) {
    if (block.columns <= (Vectors - 1) * lanes) return multiply_block<Vectors - 1>(block);
  }
  // The sums stay in registers only if every loop over them is unrolled, and early.
  Floats sums[band * Vectors];
#pragma GCC unroll 24
  for (int at = 0; at < band * Vectors; ++at) {
    sums[at] = 0.0F;
    __builtin_prefetch(block.c[at / Vectors] + at % Vectors * lanes, 1, 2);
  }

  float const* b = block.b;
  for (Index first = 0; first < block.depth; first += line) {
    for (float const* row : block.a) {
      __builtin_prefetch(row + block.to_next_band + first, 0, 2);
    }
    Index const last = std::min<Index>(first + line, block.depth);
    for (Index p = first; p < last; ++p, b += strip) {
#pragma GCC unroll 24
      for (int at = 0; at < band * Vectors; ++at) {
        Floats const from_a = block.a[at / Vectors][p];
        auto const from_b = KE::simd_unchecked_load<Floats>(b + at % Vectors * lanes);
        sums[at] = Kokkos::fma(from_a, from_b, sums[at]);
      }
    }
  }

#pragma GCC unroll 24
  for (int at = 0; at < band * Vectors; ++at) {
    int const r = at / Vectors;
    int const j = at % Vectors * lanes;
    if (r < block.rows) write(sums[at], block.c[r] + j, block.columns - j, block.adds);
  }
}

// The part of c that one thread makes from one column of panels.
struct Part {
  Index top;
  Index bottom;
  Index left;
  int width;
};

// Lays out rows of b strip after strip, and fills the last strip with zeros.
inline void pack(float* panel, ConstMatrix const& b, Part const& part, Index first, int depth) {
  for (int p = 0; p < depth; ++p) {
    float const* const row = &b(first + p, part.left);
    for (int j = 0; j < part.width; j += strip) {
      float* const to = panel + j * depth + p * strip;
      if (j + strip <= part.width) {
        std::memcpy(to, row + j, sizeof(float) * strip);
      } else {
        std::fill(std::copy(row + j, row + part.width, to), to + strip, 0.0F);
      }
    }
  }
}

inline void multiply_part(ConstMatrix const& a, ConstMatrix const& b, Matrix const& c,
                          Part const& part, float* panel) {
  Index const k = a.extent(1);
  Index const even_depth = pieces(k, pieces(k, panel_depth));  // No thin last panel.
  for (Index first = 0; first < k; first += even_depth) {
    Block block{};
    block.depth = static_cast<int>(std::min(even_depth, k - first));
    block.adds = first > 0;
    pack(panel, b, part, first, block.depth);
    for (Index i = part.top; i < part.bottom; i += band) {
      block.rows = static_cast<int>(std::min<Index>(band, part.bottom - i));
      block.to_next_band = i + 2 * band <= part.bottom ? band * a.stride(0) : 0;
      for (int j = 0; j < part.width; j += strip) {
        for (int r = 0; r < band; ++r) {
          Index const row = std::min(i + r, part.bottom - 1);
          block.a[r] = &a(row, first);
          block.c[r] = &c(row, part.left + j);
        }
        block.b = panel + j * block.depth;
        block.columns = std::min(strip, part.width - j);
        multiply_block<vectors>(block);
      }
    }
  }
}

inline void multiply(ConstMatrix const& a, ConstMatrix const& b, Matrix const& c) {
  using Policy = Kokkos::TeamPolicy<>;
  constexpr std::size_t bytes = sizeof(float) * panel_depth * panel_width;
  Index const m = c.extent(0);
  Index const n = c.extent(1);
  Index const bands = pieces(m, band);
  Index const work = bands * pieces(n, lanes);  // One unit is a band of rows by a vector.
  int const threads = Kokkos::DefaultExecutionSpace().concurrency();

  // Kokkos keeps scratch from one launch to the next, so only the first call allocates.
  Kokkos::parallel_for(
      "gemm::panels", Policy(threads, 1).set_scratch_size(1, Kokkos::PerTeam(bytes + line_bytes)),
      KOKKOS_LAMBDA(Policy::member_type const& team) {
        void* const panel = team.team_scratch(1).get_shmem_aligned(bytes, line_bytes);
        for (Index left = 0; left < n; left += panel_width) {
          auto const width = static_cast<int>(std::min<Index>(panel_width, n - left));
          auto const first_row_of = [&](int thread) {
            Index const into_panel = work * thread / threads - left / lanes * bands;
            return std::clamp<Index>(into_panel / pieces(width, lanes) * band, 0, m);
          };
          Part const part{first_row_of(team.league_rank()), first_row_of(team.league_rank() + 1),
                          left, width};
          if (part.top < part.bottom) multiply_part(a, b, c, part, static_cast<float*>(panel));
        }
      });
}

}  // namespace lab::detail
