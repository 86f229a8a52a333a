// Kernels whose costs their access patterns decide. compare-with-ncu.sh sets the model's counts for
// them beside a real GPU's, and finds them by the namespace in their names.
#pragma once

#include "harness/shorthand.hpp"

namespace pattern {

constexpr int n = 4096;
constexpr int side = 64;

struct alignas(16) Vector {
  float x, y, z, w;
};
struct Point {
  float x, y, z;
};

template <class T>
void strided(char const* label, int stride, int offset = 0) {
  Kokkos::View<T*> const in("in", n * stride + offset + 1);
  Kokkos::View<T*> const out("out", n);
  Kokkos::parallel_for(
      label, n, KOKKOS_LAMBDA(int i) { out(i) = in(i * stride + offset); });
}

inline void gather(char const* label) {
  Kokkos::View<float*> const in("in", n);
  Kokkos::View<float*> const out("out", n);
  Kokkos::parallel_for(
      label, n, KOKKOS_LAMBDA(int i) { out(i) = in(i * i % 1021); });
}

inline void half_warp(char const* label) {
  Kokkos::View<float*> const x("x", n);
  Kokkos::parallel_for(
      label, n, KOKKOS_LAMBDA(int i) {
        if (i % 32 < 16) x(i) += 1;
      });
}

// Each lane reads a row of its own, of which some are longer than others.
inline void ragged(char const* label) {
  Kokkos::View<float**, Kokkos::LayoutLeft> const a("a", n, 4);
  Kokkos::View<float*> const out("out", n);
  Kokkos::parallel_for(
      label, n, KOKKOS_LAMBDA(int i) {
        float product = 1;
        for (int k = 0; k <= i / 8 % 4 && product > 0; ++k) {
          product += a(i, k);
        }
        out(i) = product;
      });
}

template <class Layout>
void matrix_copy(char const* label) {
  Kokkos::View<float**, Layout> const in("in", side, side);
  Kokkos::View<float**, Layout> const out("out", side, side);
  Kokkos::parallel_for(
      label, Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {side, side}, {32, 4}),
      KOKKOS_LAMBDA(int i, int j) { out(i, j) = in(i, j); });
}

// One warp fills scratch in order, and reads it back at a stride.
template <class T>
void banks(char const* label, int stride) {
  constexpr int words = 32 * 33;
  Kokkos::View<T*> const out("out", n);
  Kokkos::parallel_for(
      label,
      Policy(n / 32, 32).set_scratch_size(0, Kokkos::PerTeam(Scratch<T*>::shmem_size(words))),
      KOKKOS_LAMBDA(Team const& team) {
        Scratch<T*> const tile(team.team_scratch(0), words);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, words), [&](int k) { tile(k) = 1; });
        team.team_barrier();
        out(team.league_rank() * 32 + team.team_rank()) = tile(team.team_rank() * stride);
      });
}

inline void transpose(char const* label, int padding) {
  Kokkos::View<float**, Kokkos::LayoutRight> const in("in", side, side);
  Kokkos::View<float**, Kokkos::LayoutRight> const out("out", side, side);
  auto const bytes = Scratch<float**>::shmem_size(32, 32 + padding);
  Kokkos::parallel_for(
      label, Policy(4, 8, 32).set_scratch_size(0, Kokkos::PerTeam(bytes)),
      KOKKOS_LAMBDA(Team const& team) {
        Scratch<float**> const tile(team.team_scratch(0), 32, 32 + padding);
        int const top = team.league_rank() / 2 * 32;
        int const left = team.league_rank() % 2 * 32;
        Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 32 * 32), [&](int k) {
          tile(k / 32, k % 32) = in(top + k / 32, left + k % 32);
        });
        team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 32 * 32), [&](int k) {
          out(left + k / 32, top + k % 32) = tile(k % 32, k / 32);
        });
      });
}

inline void run_all() {
  strided<float>("stride_1", 1);
  strided<float>("stride_2", 2);
  strided<float>("stride_8", 8);
  strided<float>("one_address", 0);
  strided<float>("misaligned", 1, 1);
  strided<char>("bytes", 1);
  strided<double>("doubles", 1);
  strided<Vector>("vectors", 1);
  strided<Point>("structures", 1);
  gather("gather");
  half_warp("half_warp");
  ragged("ragged_rows");
  matrix_copy<Kokkos::LayoutLeft>("mdrange_left");
  matrix_copy<Kokkos::LayoutRight>("mdrange_right");
  banks<float>("banks_2", 2);
  banks<float>("banks_32", 32);
  banks<float>("banks_33", 33);
  banks<float>("banks_one_word", 0);
  banks<double>("banks_doubles_1", 1);
  banks<double>("banks_doubles_4", 4);
  transpose("transpose_32", 0);
  transpose("transpose_33", 1);
}

}  // namespace pattern
