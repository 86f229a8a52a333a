// Each cell should cross the memory's bus twice, once each way. Its neighbours come from a cache.
#include <algorithm>

#include "bench/on_cpu.hpp"
#include "kernels/ours.hpp"
#include "warp/unroll.hpp"
#include "warp/warp.hpp"

namespace lockstep::bench::ours {
namespace {

KOKKOS_INLINE_FUNCTION double heated(double cell, double up, double down, double left,
                                     double right) {
  return 0.5 * cell + 0.125 * ((up + down) + (left + right));
}

// A thread takes several cells of one column. So it has that many loads in flight, and the cells
// above and below are in its registers. Those to each side are its neighbours' loads, found in L1.
struct HeatColumns {
  static constexpr int threads = 256;
  static constexpr int height = 4;  // On an H100, 2 is 2% slower and 8 is 4% slower.
  using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<threads>>;

  double const* in;
  double* out;
  int rows;
  int columns;
  int teams_across;

  KOKKOS_FUNCTION void inside(Index first) const {
    Index const down = columns;
    double column[height + 2];
    double fresh[height];
    LOCKSTEP_UNROLL
    for (int k = 0; k < height + 2; ++k) {
      column[k] = in[first + (k - 1) * down];
    }
    LOCKSTEP_UNROLL
    for (int k = 0; k < height; ++k) {
      auto const* const cell = in + first + k * down;
      fresh[k] = heated(column[k + 1], column[k], column[k + 2], cell[-1], cell[1]);
    }
    // The stores come last: for all the compiler knows, one could change what a later load reads.
    LOCKSTEP_UNROLL
    for (int k = 0; k < height; ++k) {
      out[first + k * down] = fresh[k];
    }
  }

  KOKKOS_FUNCTION void operator()(Policy::member_type const& team) const {
    int const top = team.league_rank() / teams_across * height;
    int const j = team.league_rank() % teams_across * threads + team.team_rank();
    if (j >= columns) return;
    bool const at_side = j == 0 || j == columns - 1;
    if (!at_side && top > 0 && top + height < rows) return inside(Index{top} * columns + j);
    for (int i = top; i < Kokkos::min(top + height, rows); ++i) {
      Index const k = Index{i} * columns + j;
      out[k] = at_side || i == 0 || i == rows - 1
                   ? in[k]
                   : heated(in[k], in[k - columns], in[k + columns], in[k - 1], in[k + 1]);
    }
  }
};

void stencil_on_gpu(double const* in, double* out, int rows, int columns) {
  int const across = (columns - 1) / HeatColumns::threads + 1;
  int const down = (rows - 1) / HeatColumns::height + 1;
  Kokkos::parallel_for("stencil::columns", HeatColumns::Policy(down * across, HeatColumns::threads),
                       HeatColumns{in, out, rows, columns, across});
}

// Row by row: three rows fit in a core's L2 cache, up to some tens of thousands of columns.
void stencil_on_cpu(double const* in, double* out, Index rows, Index columns) {
  constexpr Index band = 16;
  bool const streaming = warp::worth_streaming(2 * sizeof(double) * rows * columns);
  auto const cell = [in, columns](Index k) {
    return heated(in[k], in[k - columns], in[k + columns], in[k - 1], in[k + 1]);
  };
  // Only the row below comes from memory, and one stream alone leaves the hardware's prefetcher
  // with too little in flight.
  auto const fetch = [in, ahead = columns + 256, end = rows * columns](Index k) {
    __builtin_prefetch(in + std::min(k + ahead, end));
  };
  Kokkos::parallel_for("stencil::bands", pieces_on_cpu((rows + band - 1) / band), [=](Index b) {
    for (Index i = b * band; i < std::min(rows, (b + 1) * band); ++i) {
      Index const first = i * columns;
      Index const last = first + columns - 1;
      if (i == 0 || i == rows - 1) {
        std::copy_n(in + first, columns, out + first);
        continue;
      }
      out[first] = in[first];
      tabulate(out, first + 1, last, streaming, cell, fetch);
      out[last] = in[last];
    }
    warp::finish_streaming();
  });
}

}  // namespace

void stencil(Kokkos::View<double const**, Kokkos::LayoutRight> in,
             Kokkos::View<double**, Kokkos::LayoutRight> out) {
  if (in.size() == 0) return;
  if (warp::on_gpu)
    return stencil_on_gpu(in.data(), out.data(), in.extent_int(0), in.extent_int(1));
  stencil_on_cpu(in.data(), out.data(), in.extent(0), in.extent(1));
}

}  // namespace lockstep::bench::ours
