// The contract of the cg project.
#pragma once

#include <KokkosSparse_CrsMatrix.hpp>
#include <Kokkos_Core.hpp>

#include "comm/typed_mpi.hpp"

namespace lab {

using Vector = Kokkos::View<double*>;
using ConstVector = Kokkos::View<double const*>;
using Matrix =
    KokkosSparse::CrsMatrix<double, int, Kokkos::DefaultExecutionSpace::device_type, void, int>;

// A rank's part of a grid of nx by ny by nz points, each at least 1: the planes k from `first` up
// to but not including `last`. Slabs follow each other in order of rank, and cover the grid. They
// differ in thickness, and any of them may be empty, with first == last.
//
// Point (i, j, k) is row i + nx * (j + ny * (k - first)) of its rank. A vector with ghosts holds
// the plane below the slab, the slab, and the plane above it, so the same point is at row +
// plane().
struct Slab {
  int nx;
  int ny;
  int nz;
  int first;
  int last;

  KOKKOS_FUNCTION int plane() const { return nx * ny; }
  KOKKOS_FUNCTION int rows() const { return plane() * (last - first); }
  KOKKOS_FUNCTION int with_ghosts() const { return rows() + 2 * plane(); }
};

// The slab's rows of the 7-point Laplacian: rows() by with_ghosts(), with columns that index a
// vector with ghosts. A row holds 6 for its point and -1 for each of the six next to it that is
// inside the grid, in any order, and nothing else.
Matrix laplacian(Slab slab);

// Every rank of `comm` calls the functions below, even one whose slab is empty. `comm` need not be
// MPI_COMM_WORLD, and MPI may not be able to reach device memory.

// The ranks that own planes first - 1 and `last`, or MPI_PROC_NULL where the grid has no such
// plane. An empty slab has no neighbours.
struct Neighbours {
  int below = MPI_PROC_NULL;
  int above = MPI_PROC_NULL;
};
Neighbours find_neighbours(MPI_Comm comm, Slab slab);

// Fills the ghost planes of v, a vector with ghosts, from the neighbours' slabs. A ghost plane with
// no neighbour may be left holding anything.
void exchange(MPI_Comm comm, Slab slab, Neighbours neighbours, Vector v);

// The same on every rank. |v| is the square root of the sum of v's squares over the whole grid.
struct Outcome {
  int iterations = 0;   // How many times x was updated.
  double residual = 0;  // |b - A x|
};

// Solves A x = b by conjugate gradients, from x = 0. It stops as soon as the residual is at most
// tolerance * |b|, or after max_iterations, and either may be before the first iteration.
// `a` is the slab's rows of A, which is symmetric and positive definite. It has entries where the
// Laplacian has, but their values may differ. b and x have no ghosts, and x arrives holding
// garbage.
Outcome solve(MPI_Comm comm, Slab slab, Matrix a, ConstVector b, Vector x, double tolerance,
              int max_iterations);

}  // namespace lab
