// halo: the halo lab's heat on one rank a core, against one rank with a thread on each core.
#include "halo.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "harness/comparison.hpp"
#include "support/error.hpp"

namespace lockstep::bench::halo_kernel {
namespace {

using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;

constexpr int steps = 40;
constexpr double flops_a_cell = 11;
constexpr double bytes_a_cell = 2 * sizeof(double);

// This rank's part of a square plate that wraps round.
struct Part {
  int side;
  MPI_Comm grid = MPI_COMM_NULL;
  std::array<int, 2> first{};
  std::array<int, 2> size{};

  explicit Part(int side_of_plate) : side(side_of_plate) {
    int ranks = 0;
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    std::array<int, 2> shape{};
    std::array<int, 2> place{};
    std::array periodic{1, 1};
    MPI_Dims_create(ranks, 2, shape.data());
    if (side < shape[0]) throw InputError("each rank needs a cell");
    MPI_Cart_create(MPI_COMM_WORLD, 2, shape.data(), periodic.data(), 0, &grid);
    MPI_Cart_get(grid, 2, shape.data(), periodic.data(), place.data());
    for (int axis = 0; axis < 2; ++axis) {
      first[axis] = side * place[axis] / shape[axis];
      size[axis] = side * (place[axis] + 1) / shape[axis] - first[axis];
    }
  }

  Cells cells() const { return Cells({1, 1}, {size[0] + 1, size[1] + 1}); }
};

// The plate starts as the product of a wave along each axis. The stencil is the weights 1, 4, 1
// along one axis and then the other, over 32, less 4/32 of the cell itself. So it only damps such a
// wave, and by a known factor: every cell can be checked without a second solver.
struct Wave {
  std::array<Kokkos::View<double*>, 2> along;
  double damping = 0;

  Wave(Part const& part, std::uint64_t seed) {
    double gain = 1;
    for (int axis = 0; axis < 2; ++axis) {
      int const periods = 1 + static_cast<int>((seed + axis) % (1 + part.side / 64));
      double const angle = 2 * std::numbers::pi * periods / part.side;
      along[axis] = allocate<double>("wave", part.size[axis] + 1);
      auto const values = Kokkos::create_mirror_view(along[axis]);
      for (int k = 1; k <= part.size[axis]; ++k) {
        values(k) = std::cos(angle * (part.first[axis] + k) + static_cast<double>(seed % 7));
      }
      Kokkos::deep_copy(along[axis], values);
      gain *= 4 + 2 * std::cos(angle);
    }
    damping = std::pow((gain - 4) / 32, steps);
  }
};

void start(Part const& part, Wave const& wave, lab::Block const& u) {
  auto const down = wave.along[0];
  auto const across = wave.along[1];
  Kokkos::deep_copy(u, std::nan(""));
  Kokkos::parallel_for(
      "start", part.cells(), KOKKOS_LAMBDA(int i, int j) { u(i, j) = down(i) * across(j); });
}

bool is_damped(Part const& part, Wave const& wave, lab::Block const& u) {
  auto const down = wave.along[0];
  auto const across = wave.along[1];
  double const damping = wave.damping;
  Index wrong = 0;
  Kokkos::parallel_reduce(
      "check", part.cells(),
      KOKKOS_LAMBDA(int i, int j, Index& found) {
        found += Kokkos::fabs(u(i, j) - damping * down(i) * across(j)) < 1e-11 ? 0 : 1;
      },
      wrong);
  return wrong == 0;
}

void compare_halo(Index size) {
  int const side = size > 0 ? static_cast<int>(std::sqrt(static_cast<double>(size))) : 3072;
  Part part(side);
  require_memory(bytes_a_cell * (part.size[0] + 2) * (part.size[1] + 2));
  lab::Block const u(Kokkos::view_alloc(Kokkos::WithoutInitializing, "u"), part.size[0] + 2,
                     part.size[1] + 2);
  Wave wave(part, 0);
  double const cells = static_cast<double>(side) * side;
  compare({.input = "waves",
           .size = Index{side} * side,
           .roof = Roof::memory,
           .work = bytes_a_cell * cells * steps,
           .least_ratio = 0.9,
           .flops = flops_a_cell * cells * steps,
           .input_bytes = sizeof(double) * cells,
           .prepare = [&](std::uint64_t seed) { start(part, wave = Wave(part, seed), u); },
           .is_right = [&] { return is_damped(part, wave, u); },
           .ours = [&] { lab::heat(part.grid, u, steps); },
           .peer = "OpenMP threads"});
  MPI_Comm_free(&part.grid);
}

Kernel const kernel(compare_halo);

}  // namespace
}  // namespace lockstep::bench::halo_kernel
