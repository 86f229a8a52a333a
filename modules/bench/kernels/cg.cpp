// cg: that project's solver, with its messages and set-up, against its Kokkos Kernels calls alone.
#include "cg.hpp"

#include <KokkosBlas1_axpby.hpp>
#include <KokkosBlas1_dot.hpp>
#include <KokkosSparse_spmv.hpp>
#include <algorithm>
#include <cmath>
#include <limits>

#include "harness/comparison.hpp"
#include "harness/ranks.hpp"
#include "support/error.hpp"

namespace lockstep::bench::cg_kernel {
namespace {

using lab::ConstVector;
using lab::Slab;
using lab::Vector;

// A whole solve of the usual size takes more, so set-up weighs more here than it would there.
constexpr int iterations = 100;

// For each point. An iteration reads the matrix once, and its six calls read or write 14 values.
constexpr double matrix_bytes = 7 * (sizeof(double) + sizeof(int)) + sizeof(int);
constexpr double iteration_bytes = matrix_bytes + 14 * sizeof(double);
constexpr double iteration_flops = 2 * 7 + 5 * 2;

// This rank's share of a cube of about `points`. A smaller one is solved before the iterations end.
Slab slab_of_cube(Index points) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int const side = static_cast<int>(std::max(std::lround(std::cbrt(points)), 10L));
  int const thickest = (side + ranks::count() - 1) / ranks::count();
  if (7.0 * side * side * thickest > std::numeric_limits<int>::max()) {
    throw InputError("a rank's entries would not fit the matrix's 32-bit indices");
  }
  return {side, side, side, side * rank / ranks::count(), side * (rank + 1) / ranks::count()};
}

Vector middle_of(Vector const& with_ghosts, Slab const& slab) {
  return Kokkos::subview(with_ghosts, Kokkos::make_pair(slab.plane(), slab.plane() + slab.rows()));
}

// The same calls in the same order, with no MPI, on vectors that are ready. With its ghosts left
// at zero, each rank solves a problem of its own.
struct BareCalls {
  explicit BareCalls(Slab const& slab)
      : p_with_ghosts("p", slab.with_ghosts()),
        p(middle_of(p_with_ghosts, slab)),
        q("q", slab.rows()),
        r("r", slab.rows()) {}

  void start(ConstVector const& b, Vector const& x) {
    Kokkos::deep_copy(x, 0.0);
    Kokkos::deep_copy(r, b);
    Kokkos::deep_copy(p, b);
    rr = KokkosBlas::dot(r, r);
  }

  void iterate(lab::Matrix const& a, Vector const& x) {
    KokkosSparse::spmv("N", 1.0, a, p_with_ghosts, 0.0, q);
    double const alpha = rr / KokkosBlas::dot(p, q);
    KokkosBlas::axpy(alpha, p, x);
    KokkosBlas::axpy(-alpha, q, r);
    double const previous_rr = rr;
    rr = KokkosBlas::dot(r, r);
    KokkosBlas::axpby(1.0, r, rr / previous_rr, p);
  }

  Vector p_with_ghosts;
  Vector p;
  Vector q;
  Vector r;
  double rr = 0;
};

void draw(Vector const& b, Slab const& slab, std::uint64_t seed) {
  Index const first = Index{slab.first} * slab.plane();
  Kokkos::parallel_for(
      "cg::draw", slab.rows(),
      KOKKOS_LAMBDA(int row) { b(row) = static_cast<double>(whole_number(seed, first + row)); });
}

// This rank's part of |b - A x| squared, from the stencil and not the matrix. x has ghosts.
double squared_residual(Slab const& slab, ConstVector const& b, ConstVector const& x) {
  double total = 0;
  Kokkos::parallel_reduce(
      "cg::residual", slab.rows(),
      KOKKOS_LAMBDA(int row, double& sum) {
        int const at = row + slab.plane();
        auto const pair = [&](int place, int extent, int step) {
          return (place > 0 ? x(at - step) : 0) + (place < extent - 1 ? x(at + step) : 0);
        };
        double const residual = b(row) - 6 * x(at) + pair(row % slab.nx, slab.nx, 1) +
                                pair(row / slab.nx % slab.ny, slab.ny, slab.nx) +
                                pair(slab.first + row / slab.plane(), slab.nz, slab.plane());
        sum += residual * residual;
      },
      total);
  return total;
}

// A solver has reduced the residual, and knows it to within rounding.
bool is_progress(double claimed, double actual, double at_first) {
  return actual <= at_first / 2 && std::abs(claimed - actual) <= 1e-10 * at_first;
}

void compare_cg(Index size) {
  // A point has 16 doubles' worth of matrix and vectors.
  Slab const slab = slab_of_cube(size > 0 ? size : on_gpu ? beyond_the_caches() / 16 : 1'000'000);
  require_memory((matrix_bytes + 9 * sizeof(double)) * slab.with_ghosts());
  auto const a = lab::laplacian(slab);
  auto const neighbours = lab::find_neighbours(MPI_COMM_WORLD, slab);
  Vector const b("b", slab.rows());
  Vector const x("x", slab.rows());
  Vector const x_with_ghosts("x_with_ghosts", slab.with_ghosts());
  BareCalls bare(slab);
  lab::Outcome outcome;

  auto const squared_residual_with = [&](lab::Neighbours const& others) {
    Kokkos::deep_copy(x_with_ghosts, 0.0);
    Kokkos::deep_copy(middle_of(x_with_ghosts, slab), x);
    lab::exchange(MPI_COMM_WORLD, slab, others, x_with_ghosts);
    return squared_residual(slab, b, x_with_ghosts);
  };
  auto const prepare = [&](std::uint64_t seed) {
    draw(b, slab, seed);
    Kokkos::deep_copy(x, std::numeric_limits<double>::quiet_NaN());
    outcome = {};
  };
  auto const is_right = [&] {
    double const actual = std::sqrt(ranks::sum(squared_residual_with(neighbours)));
    double const at_first = std::sqrt(ranks::sum(KokkosBlas::dot(b, b)));
    return outcome.iterations == iterations && is_progress(outcome.residual, actual, at_first);
  };
  auto const prepare_peer = [&](std::uint64_t seed) {
    draw(b, slab, seed);
    bare.start(b, x);
  };
  auto const run_peer = [&] {
    for (int iteration = 0; iteration < iterations; ++iteration) {
      bare.iterate(a, x);
    }
  };
  auto const peer_is_right = [&] {
    return is_progress(std::sqrt(bare.rr), std::sqrt(squared_residual_with({})),
                       std::sqrt(KokkosBlas::dot(b, b)));
  };

  Index const points = Index{slab.plane()} * slab.nz;
  auto const count = static_cast<double>(points);
  compare({.input = "Poisson",
           .size = points,
           .roof = Roof::memory,
           .work = iterations * iteration_bytes * count,
           .least_ratio = 0.91,  // At most 10% longer.
           .flops = iterations * iteration_flops * count,
           .input_bytes = (matrix_bytes + sizeof(double)) * count,
           .prepare = prepare,
           .is_right = is_right,
           .ours = [&] { outcome = lab::solve(MPI_COMM_WORLD, slab, a, b, x, 0, iterations); },
           .peer = "Kokkos Kernels",
           .peer_settings = {{"six calls, no MPI", run_peer, 3 * sizeof(double) * count}},
           .prepare_peer = prepare_peer,
           .peer_is_right = peer_is_right});
}

Kernel const kernel(compare_cg);

}  // namespace
}  // namespace lockstep::bench::cg_kernel
