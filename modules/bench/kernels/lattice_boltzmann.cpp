// lattice_boltzmann: steps of the lid-driven cavity, at 144 bytes an update, against the triad.
#include "lattice_boltzmann.hpp"

#include <algorithm>
#include <cmath>

#include "fluid_oracle.hpp"
#include "harness/triad_peer.hpp"
#include "support/error.hpp"

namespace lockstep::bench::lattice_boltzmann_kernel {
namespace {

constexpr int steps = 4;
constexpr lab::Flow flow{1.6, true, 0.1};

// The fluid starts as a pattern that repeats along both axes. A wall's influence spreads one cell a
// step, so every cell of a large box has a twin in a small one, which a serial oracle can advance.
struct Twins {
  static constexpr int period = 13;
  static constexpr int least_side = 2 * steps + period;
  int side;

  KOKKOS_FUNCTION int small_side() const {
    return side < least_side ? side : least_side + (side - least_side) % period;
  }
  // For a row or a column, counted from 0.
  KOKKOS_FUNCTION int of(int k) const {
    if (k >= side - steps) return k - (side - small_side());
    return k < steps ? k : steps + (k - steps) % period;
  }
};

KOKKOS_INLINE_FUNCTION double first_value(std::uint64_t seed, int q, int y, int x) {
  int const place = (q * Twins::period + y % Twins::period) * Twins::period + x % Twins::period;
  return lab::weight(q) * (1 + 1e-7 * static_cast<double>(whole_number(seed, place)));
}

lab::Lattice small_box_afterwards(int side, std::uint64_t seed) {
  fluids::Fluid fluid{side, side};
  for (int k = 0; k < side * side * lab::directions; ++k) {
    int const cell = k / lab::directions;
    int const q = k % lab::directions;
    fluid.cells[cell][q] = first_value(seed, q, cell / side, cell % side);
  }
  fluid = fluids::advanced(fluid, {flow.omega, flow.closed, flow.lid_speed}, steps);

  lab::Lattice const box("small box", side, side, lab::directions);
  auto const on_host = Kokkos::create_mirror_view(box);
  for (int k = 0; k < side * side; ++k) {
    std::ranges::copy(fluid.cells[k], &on_host(k / side, k % side, 0));
  }
  Kokkos::deep_copy(box, on_host);
  return box;
}

// A rank's strip, whose lowest row is row `first` of the box.
void draw_strip(lab::Lattice const& f, int first, std::uint64_t seed) {
  int const columns = lab::columns_of(f);
  Kokkos::parallel_for(
      "lattice_boltzmann::draw", Range(0, lab::rows_of(f) * columns), KOKKOS_LAMBDA(Index cell) {
        int const y = static_cast<int>(cell) / columns;
        int const x = static_cast<int>(cell) % columns;
        for (int q = 0; q < lab::directions; ++q) {
          f(q, y + 1, x + 1) = first_value(seed, q, first + y, x);
        }
      });
}

bool strip_is_right(lab::Lattice const& f, int first, std::uint64_t seed) {
  int const columns = lab::columns_of(f);
  Twins const twins{columns};
  auto const expected = small_box_afterwards(twins.small_side(), seed);
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "lattice_boltzmann::check", Range(0, lab::rows_of(f) * columns),
      KOKKOS_LAMBDA(Index cell, Index & count) {
        int const y = static_cast<int>(cell) / columns;
        int const x = static_cast<int>(cell) % columns;
        for (int q = 0; q < lab::directions; ++q) {
          double const error = f(q, y + 1, x + 1) - expected(twins.of(first + y), twins.of(x), q);
          count += Kokkos::abs(error) < 1e-14 ? 0 : 1;
        }
      },
      wrong);
  return wrong == 0;
}

void compare_lattice_boltzmann(Index size) {
  Index const cells = size > 0 ? size : beyond_the_caches() / 8;
  if (cells > Index{1} << 28) throw InputError("it takes at most 2^28 cells.");
  int const side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(cells))));
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  int const first = side * rank / ranks;
  int const rows = side * (rank + 1) / ranks - first;

  constexpr double cell_bytes = lab::directions * sizeof(double);
  require_memory(cell_bytes * (rows + 2) * (side + 2));
  lab::Lattice const f("f", lab::directions, rows + 2, side + 2);
  double const updates = 1.0 * steps * side * side;
  std::uint64_t drawn = 0;
  compare_against_triad({.input = "cavity",
                         .size = Index{side} * side,
                         .roof = Roof::memory,
                         .work = 2 * cell_bytes * updates,
                         .least_ratio = on_gpu ? 0.85 : 0.7,
                         .flops = 81 * updates,
                         .input_bytes = cell_bytes * side * side,
                         .prepare = [&](std::uint64_t seed) { draw_strip(f, first, drawn = seed); },
                         .is_right = [&] { return strip_is_right(f, first, drawn); },
                         .ours = [&] { lab::advance(MPI_COMM_WORLD, flow, f, steps); }});
}

Kernel const kernel(compare_lattice_boltzmann);

}  // namespace
}  // namespace lockstep::bench::lattice_boltzmann_kernel
