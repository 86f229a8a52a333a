// The contract of the lattice_boltzmann project. README.md has the formulas.
#pragma once

#include <Kokkos_Core.hpp>

#include "comm/typed_mpi.hpp"
#include "d2q9.hpp"

namespace lab {

// f(q, y, x) is population q of the cell in row y and column x. The cells are y = 1 to rows and
// x = 1 to columns, inside a frame of ghost cells one cell wide. What you leave in ghost cells is
// never judged. There is at least one column, and only `advance` may be given no rows.
using Lattice = Kokkos::View<double***, Kokkos::LayoutRight>;

KOKKOS_INLINE_FUNCTION int rows_of(Lattice const& f) { return f.extent_int(1) - 2; }
KOKKOS_INLINE_FUNCTION int columns_of(Lattice const& f) { return f.extent_int(2) - 2; }

struct Flow {
  double omega;      // The rate of relaxation, between 0 and 2.
  bool closed;       // A box with four walls. Otherwise the flow wraps round on both axes.
  double lid_speed;  // Of a closed box's top wall, towards higher x.
};

// Milestone 1. Moves every population one cell along its direction, into the cells of `to`. The
// ghost cells of `from` are already filled.
void stream(Lattice from, Lattice to);

// Milestone 2. Relaxes every cell towards its equilibrium.
void collide(Lattice f, double omega);

// Milestones 3 to 5. Takes `steps` steps, each of which streams and then collides, and leaves the
// result in f. The ghost cells arrive holding garbage.
//
// Every rank of `comm` calls it with a strip of whole rows, and higher ranks hold higher rows.
// Strips differ in height, and any of them may have no rows. Until milestone 5, `comm` has one
// rank. MPI may not be able to reach device memory.
void advance(MPI_Comm comm, Flow flow, Lattice f, int steps);

}  // namespace lab
