// gemm on a GPU. On an H100, steps 1 to 4 together reach 0.90 of cuBLAS's speed, and step 5 0.95.
//
// 1. A thread owns 16 x 8 elements of c, so the 24 values that it reads serve 128 multiply-adds.
// 2. Every access moves four floats. For that the slice of a is stored transposed, and a thread's
//    rows and columns come in runs of four. The 128 multiply-adds then need 6 loads.
// 3. There are two sets of slices. The next is on its way from device memory while this one is
//    multiplied, and a round needs one barrier instead of two.
// 4. Two small teams share a multiprocessor, so one works while the other waits at its barrier.
// 5. A thread reads the factors of the next p before it multiplies those of this one, even across
//    the barrier. So it has work to do while they arrive.
#pragma once

#include "gemm.hpp"
#include "tuned/packet.hpp"
#include "tuned/scratch.hpp"
#include "warp/unroll.hpp"

namespace lab::detail {

namespace tuned = lockstep::tuned;

constexpr int threads = 128;
constexpr int tile = 128;  // A team owns tile x tile elements of c.
constexpr int depth = 8;
constexpr int runs_down = 4;
constexpr int runs_across = 2;
constexpr int copies = tile * depth / 4 / threads;  // A thread copies this many runs of a slice.

using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<threads, 2>>;
using Team = Policy::member_type;
using Run = tuned::Packet<float, 4>;

struct Slices {
  Run a[depth][tile / 4 + 1];  // The extra run spreads the transposing stores over the banks.
  Run b[depth][tile / 4];
};

// Aligned says that every row starts on a multiple of 16 bytes, and holds whole runs.
template <bool Aligned>
KOKKOS_INLINE_FUNCTION Run read(float const* from, int columns_left) {
  Run run{};
  if constexpr (Aligned) {
    if (columns_left > 0) run = tuned::load_packet<4>(from);
  } else {
    for (int e = 0; e < 4; ++e) {
      if (e < columns_left) run.at[e] = from[e];
    }
  }
  return run;
}

template <bool Aligned>
KOKKOS_INLINE_FUNCTION void write(Run const& run, float* to, int columns_left) {
  if constexpr (Aligned) {
    tuned::store_packet(to, run);
  } else {
    for (int e = 0; e < 4; ++e) {
      if (e < columns_left) to[e] = run.at[e];
    }
  }
}

// One thread's share of the copying. Its runs wait in registers between fetch and put.
template <bool Aligned>
class Copier {
 public:
  // Past the edges of c it copies the last row or the first columns, whose sums are dropped.
  KOKKOS_FUNCTION Copier(ConstMatrix const& a, ConstMatrix const& b, int top, int left, int rank)
      : rank_(rank), b_stride_(b.stride(0)) {
    int const column = left + b_run() * 4 < b.extent_int(1) ? left + b_run() * 4 : 0;
    b_columns_left_ = b.extent_int(1) - column;
    for (int nth_copy = 0; nth_copy < copies; ++nth_copy) {
      int const row = Kokkos::min(top + a_row(nth_copy), a.extent_int(0) - 1);
      a_[nth_copy] = a.data() + row * a.stride(0) + a_p();
      b_[nth_copy] = b.data() + b_p(nth_copy) * b_stride_ + column;
    }
  }

  // Takes the next `count` values of p. Zeros fill the rest of a short slice.
  KOKKOS_FUNCTION void fetch(int count) {
    for (int nth_copy = 0; nth_copy < copies; ++nth_copy) {
      from_a_[nth_copy] = read<Aligned>(a_[nth_copy], count == depth ? 4 : count - a_p());
      from_b_[nth_copy] = read<Aligned>(
          b_[nth_copy], count == depth || b_p(nth_copy) < count ? b_columns_left() : 0);
      a_[nth_copy] += count;
      b_[nth_copy] += count * b_stride_;
    }
  }

  KOKKOS_FUNCTION void put(Slices& slices) const {
    for (int nth_copy = 0; nth_copy < copies; ++nth_copy) {
      for (int e = 0; e < 4; ++e) {
        slices.a[a_p() + e][a_row(nth_copy) / 4].at[a_row(nth_copy) % 4] = from_a_[nth_copy].at[e];
      }
      slices.b[b_p(nth_copy)][b_run()] = from_b_[nth_copy];
    }
  }

 private:
  KOKKOS_FUNCTION int a_row(int nth_copy) const {
    return (nth_copy * threads + rank_) / (depth / 4);
  }
  KOKKOS_FUNCTION int a_p() const { return rank_ % (depth / 4) * 4; }
  KOKKOS_FUNCTION int b_p(int nth_copy) const { return (nth_copy * threads + rank_) / (tile / 4); }
  KOKKOS_FUNCTION int b_run() const { return rank_ % (tile / 4); }
  KOKKOS_FUNCTION int b_columns_left() const { return Aligned ? 4 : b_columns_left_; }

  unsigned rank_;
  int b_columns_left_;
  std::size_t b_stride_;
  float const* a_[copies];
  float const* b_[copies];
  Run from_a_[copies];
  Run from_b_[copies];
};

// Which runs of the tile a thread owns. 32 threads cover a quarter of it, in 4 rows of 8, and four
// neighbours form a square, so that they ask scratch for only two different runs at a time.
struct Owner {
  KOKKOS_FUNCTION explicit Owner(unsigned rank)
      : y(rank / 64 * 16 + rank / 16 % 2 * 2 + rank % 2), x(rank / 32 % 2 * 16 + rank / 2 % 8) {}
  KOKKOS_FUNCTION int run_down(int r) const { return y + 4 * r; }
  KOKKOS_FUNCTION int run_across(int s) const { return x + 8 * s; }

  int y;
  int x;
};

using Sums = Run[4 * runs_down][runs_across];

// The values of a and of b that a thread needs for one p.
struct Factors {
  KOKKOS_FUNCTION Factors(Slices const& slices, Owner const& owner, int p) {
    for (int r = 0; r < runs_down; ++r) {
      a[r] = slices.a[p][owner.run_down(r)];
    }
    for (int s = 0; s < runs_across; ++s) {
      b[s] = slices.b[p][owner.run_across(s)];
    }
  }

  Run a[runs_down];
  Run b[runs_across];
};

KOKKOS_INLINE_FUNCTION void accumulate(Sums& sums, Factors const& factors) {
  LOCKSTEP_UNROLL
  for (int i = 0; i < 4 * runs_down; ++i) {
    LOCKSTEP_UNROLL
    for (int step = 0; step < 4 * runs_across; ++step) {
      // To and fro, so that each multiply-add shares an operand with the one before: 4% faster.
      int const j = i % 2 == 0 ? step : 4 * runs_across - 1 - step;
      sums[i][j / 4].at[j % 4] += factors.a[i / 4].at[i % 4] * factors.b[j / 4].at[j % 4];
    }
  }
}

template <bool Aligned>
void multiply_tiles(ConstMatrix const& a, ConstMatrix const& b, Matrix const& c) {
  int const m = c.extent_int(0);
  int const n = c.extent_int(1);
  int const k = a.extent_int(1);
  unsigned const rounds = (k - 1) / depth + 1;
  int const tiles_down = (m - 1) / tile + 1;
  int const tiles_across = (n - 1) / tile + 1;
  Policy policy(tiles_down * tiles_across, threads);
  policy.set_scratch_size(0, Kokkos::PerTeam(tuned::scratch_bytes<Slices>(2)));

  Kokkos::parallel_for(
      "gemm::tiles", policy, KOKKOS_LAMBDA(Team const& team) {
        Slices* const slices = tuned::take_scratch<Slices>(team, 2);
        int const top = team.league_rank() / tiles_across * tile;
        int const left = team.league_rank() % tiles_across * tile;
        Copier<Aligned> copier(a, b, top, left, team.team_rank());
        Owner const owner(team.team_rank());

        Sums sums = {};
        // The short slice goes first, so that the loop need not check for the end of a row.
        copier.fetch((k - 1) % depth + 1);
        copier.put(slices[0]);
        team.team_barrier();
        Factors next(slices[0], owner, 0);
        for (unsigned round = 1; round <= rounds; ++round) {
          // After the last round the copier puts its old runs again, and nothing uses them.
          if (round < rounds) copier.fetch(depth);
          LOCKSTEP_UNROLL
          for (int p = 1; p <= depth; ++p) {
            if (p == depth) {
              // Whoever still reads is reading the other set: all left this one a barrier ago.
              copier.put(slices[round % 2]);
              team.team_barrier();
            }
            Factors const present = next;
            next = Factors(slices[(p == depth ? round : round - 1) % 2], owner, p % depth);
            accumulate(sums, present);
          }
        }

        LOCKSTEP_UNROLL
        for (int i = 0; i < 4 * runs_down; ++i) {
          for (int s = 0; s < runs_across; ++s) {
            int const row = top + 4 * owner.run_down(i / 4) + i % 4;
            int const column = left + 4 * owner.run_across(s);
            if (row < m && column < n) write<Aligned>(sums[i][s], &c(row, column), n - column);
          }
        }
      });
}

inline bool holds_whole_runs(ConstMatrix const& matrix) {
  return tuned::starts_packet<4>(matrix.data()) && matrix.stride(0) % 4 == 0 &&
         matrix.extent(1) % 4 == 0;
}

inline void multiply(ConstMatrix const& a, ConstMatrix const& b, Matrix const& c) {
  if (holds_whole_runs(a) && holds_whole_runs(b) && holds_whole_runs(c)) {
    multiply_tiles<true>(a, b, c);
  } else {
    multiply_tiles<false>(a, b, c);
  }
}

}  // namespace lab::detail
