// lattice_boltzmann, tuned: one lattice, updated in place by the AA pattern of Bailey and others
// (2009). A cell writes its results over the nine values that it has just read, so a CPU never
// fetches a cache line only to overwrite it, and a GPU never stores part of a sector that is not in
// its cache. Steps come in pairs:
//
//   1. Fetch from the neighbours, collide, and store each result in the slot of its opposite. That
//      slot is in the cell that the result is heading for, so it has streamed once more.
//   2. Read the cell's own slots, reversed, collide, and store the results the usual way round.
//
// The first step stores into ghost cells too, and those values must go back before the second.
#include "lattice_boltzmann.hpp"

#include <array>

#include "comm/message_buffer.hpp"
#include "warp/independent.hpp"
#include "warp/unroll.hpp"
#include "warp/warp.hpp"

namespace lab {
namespace {

namespace warp = lockstep::warp;

using Populations = double[directions];

KOKKOS_FORCEINLINE_FUNCTION void relax(Populations& p, double omega) {
  // Written out, because no compiler may drop a product with a cx(q) of 0.
  double const up = p[6] + p[7] + p[8];
  double const down = p[0] + p[1] + p[2];
  double const density = up + down + (p[3] + p[4] + p[5]);
  double const volume = 1 / density;
  double const ux = volume * ((p[2] + p[5] + p[8]) - (p[0] + p[3] + p[6]));
  double const uy = volume * (up - down);
  double const still = 1 - 1.5 * (ux * ux + uy * uy);
  double const kept = 1 - omega;
  double const gained = omega * density;

  // Opposite directions share all of the equilibrium but the sign of one term.
  double const along[]{-ux - uy, -uy, ux - uy, -ux};
  LOCKSTEP_UNROLL
  for (int q = 0; q < 4; ++q) {
    double const even = weight(q) * gained * (still + 4.5 * along[q] * along[q]);
    double const odd = 3 * weight(q) * gained * along[q];
    p[q] = kept * p[q] + (even + odd);
    p[opposite(q)] = kept * p[opposite(q)] + (even - odd);
  }
  p[4] = kept * p[4] + weight(4) * gained * still;
}

enum class Sweep { collision_only, first_step, second_step };

// Where a sweep finds the populations of a cell, and of those `k` places further along its row.
// Kokkos 3 indexes the View in 32 bits, which may wrap. So through the View, a CPU's compiler
// cannot tell that the cells are consecutive, and gathers them one by one.
template <Sweep Kind>
class Slots {
 public:
  KOKKOS_FUNCTION Slots(Lattice const& f, int y, int x) {
    LOCKSTEP_UNROLL
    for (int q = 0; q < directions; ++q) {
      of_[q] = Kind == Sweep::first_step ? &f(q, y - cy(q), x - cx(q))
                                         : &f(Kind == Sweep::second_step ? opposite(q) : q, y, x);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void read(Populations& p, int k = 0) const {
    LOCKSTEP_UNROLL
    for (int q = 0; q < directions; ++q) {
      p[q] = of_[q][k];
    }
  }

  // In a step, each result takes the place of its opposite.
  KOKKOS_FORCEINLINE_FUNCTION void write(Populations const& p, int k = 0) const {
    LOCKSTEP_UNROLL
    for (int q = 0; q < directions; ++q) {
      of_[q][k] = p[Kind == Sweep::collision_only ? q : opposite(q)];
    }
  }

 private:
  double* of_[directions];
};

// A thread takes a run of cells along a row, a vector at a time.
template <Sweep Kind>
void sweep_on_cpu(Lattice const& f, double omega) {
  constexpr int run_length = 2048;
  int const columns = columns_of(f);
  int const runs = (columns + run_length - 1) / run_length;
  Kokkos::parallel_for(
      "lattice_boltzmann::sweep", Kokkos::RangePolicy<Kokkos::IndexType<int>>(0, rows_of(f) * runs),
      KOKKOS_LAMBDA(int run) {
        int const x = 1 + run % runs * run_length;
        int const cells = Kokkos::min(int{run_length}, columns + 1 - x);
        Slots<Kind> const slots(f, 1 + run / runs, x);
        LOCKSTEP_INDEPENDENT
        for (int k = 0; k < cells; ++k) {
          Populations p;
          slots.read(p, k);
          relax(p, omega);
          slots.write(p, k);
        }
      });
}

// A thread takes one cell. Rows do not start on sectors, so neighbouring warps share some, and the
// barrier has them write those at nearly the same time. On an H100 that gains 7%.
template <Sweep Kind>
void sweep_on_gpu(Lattice const& f, double omega) {
  constexpr int threads = 512;
  using Policy = Kokkos::TeamPolicy<Kokkos::LaunchBounds<threads, 2>>;
  int const columns = columns_of(f);
  int const cells = rows_of(f) * columns;
  Kokkos::parallel_for(
      "lattice_boltzmann::sweep", Policy((cells + threads - 1) / threads, threads),
      KOKKOS_LAMBDA(Policy::member_type const& team) {
        int const mine = team.league_rank() * threads + team.team_rank();
        int const cell = Kokkos::min(mine, cells - 1);
        Slots<Kind> const slots(f, 1 + cell / columns, 1 + cell % columns);
        Populations p;
        slots.read(p);
        relax(p, omega);
        team.team_barrier();
        if (mine < cells) slots.write(p);
      });
}

template <Sweep Kind>
void sweep(Lattice const& f, double omega) {
  if constexpr (warp::on_gpu) {
    sweep_on_gpu<Kind>(f, omega);
  } else {
    sweep_on_cpu<Kind>(f, omega);
  }
}

enum class Way { to_ghosts, from_ghosts };

// A ghost's slot and the slot that it stands for. `push` is what a moving wall adds on either trip.
KOKKOS_INLINE_FUNCTION void carry(Way way, double& ghost, double& home, double push = 0) {
  if (way == Way::to_ghosts) {
    ghost = home + push;
  } else {
    home = ghost + push;
  }
}

void carry_sides(Way way, Lattice const& f, bool closed) {
  Kokkos::parallel_for(
      "lattice_boltzmann::sides", 6 * rows_of(f), KOKKOS_LAMBDA(int k) {
        int const y = 1 + k / 6;
        int const q = k % 3 * 3 + k % 2 * 2;  // The six directions that move sideways.
        int const x = cx(q) > 0 ? 1 : columns_of(f);
        carry(way, f(q, y - cy(q), x - cx(q)),
              closed ? f(opposite(q), y, x) : f(q, y - cy(q), columns_of(f) + 1 - x));
      });
}

// Three populations of one row: those from `first` on.
struct Line {
  int first;
  int y;
};

void carry_wall(Way way, Lattice const& f, Line ghosts, double speed) {
  int const columns = columns_of(f);
  Kokkos::parallel_for(
      "lattice_boltzmann::wall", 3 * columns, KOKKOS_LAMBDA(int k) {
        int const q = ghosts.first + k / columns;
        int const x = 1 + k % columns;
        carry(way, f(q, ghosts.y, x - cx(q)), f(opposite(q), ghosts.y + cy(q), x),
              6 * weight(q) * cx(q) * speed);
      });
}

// Copies a line into a buffer if `packing`, and otherwise out of it.
void copy_line(Lattice const& f, Line line, Kokkos::View<double*> const& buffer, bool packing) {
  int const columns = columns_of(f);
  Kokkos::parallel_for(
      "lattice_boltzmann::line", 3 * columns, KOKKOS_LAMBDA(int k) {
        carry(packing ? Way::to_ghosts : Way::from_ghosts, buffer(k),
              f(line.first + k / columns, line.y, 1 + k % columns));
      });
}

// All that lies round a strip: walls, its own far side, and other ranks.
class Border {
 public:
  // `strips` holds only the ranks that have rows.
  Border(Lattice const& f, Flow const& flow, MPI_Comm strips)
      : f_(f), closed_(flow.closed), strips_(strips) {
    int const rows = rows_of(f);
    ends_[0] = {{0, 1}, {6, 0}, 0};
    ends_[1] = {{6, rows}, {0, rows + 1}, flow.lid_speed};
    MPI_Cart_shift(strips, 0, 1, &ends_[0].neighbour, &ends_[1].neighbour);
    for (auto& end : ends_) {
      if (end.neighbour == MPI_PROC_NULL) continue;
      end.out = Buffer("out", 3 * columns_of(f));
      end.in = Buffer("in", 3 * columns_of(f));
    }
  }

  // What wraps round a corner makes two hops, and comes back by them in reverse. A wall goes last
  // either way, since it has the last word on its corners.
  void carry_all(Way way) const {
    bool const sides_first = way == Way::from_ghosts && !closed_;
    if (sides_first) carry_sides(way, f_, closed_);
    carry_rows(way);
    if (!sides_first) carry_sides(way, f_, closed_);
    for (auto const& end : ends_) {
      if (end.neighbour == MPI_PROC_NULL) carry_wall(way, f_, end.ghosts, end.wall_speed);
    }
  }

 private:
  using Buffer = lockstep::comm::MessageBuffer<double>;

  struct End {
    Line leaving;
    Line ghosts;
    double wall_speed;
    int neighbour = MPI_PROC_NULL;
    Buffer out = {};
    Buffer in = {};

    Line source(Way way) const { return way == Way::to_ghosts ? leaving : ghosts; }
    Line target(Way way) const { return way == Way::to_ghosts ? ghosts : leaving; }
  };

  void carry_rows(Way way) const {
    int const length = 3 * columns_of(f_);
    std::array<MPI_Request, 4> requests{};
    int started = 0;
    for (auto const& end : ends_) {
      if (end.neighbour == MPI_PROC_NULL) continue;
      MPI_Irecv(end.in.to_receive(), length, MPI_DOUBLE, end.neighbour, end.target(way).first,
                strips_, &requests[started++]);
      copy_line(f_, end.source(way), end.out.view(), true);
      MPI_Isend(end.out.to_send(), length, MPI_DOUBLE, end.neighbour, end.source(way).first,
                strips_, &requests[started++]);
    }
    MPI_Waitall(started, requests.data(), MPI_STATUSES_IGNORE);
    for (auto const& end : ends_) {
      if (end.neighbour != MPI_PROC_NULL) copy_line(f_, end.target(way), end.in.received(), false);
    }
  }

  Lattice f_;
  bool closed_;
  MPI_Comm strips_;
  std::array<End, 2> ends_{};
};

// The ranks that have rows, in a line or a ring. The others get MPI_COMM_NULL.
MPI_Comm ranks_with_rows(MPI_Comm comm, int rows, bool closed) {
  MPI_Comm busy = MPI_COMM_NULL;
  MPI_Comm_split(comm, rows > 0 ? 0 : MPI_UNDEFINED, 0, &busy);
  if (busy == MPI_COMM_NULL) return busy;
  int size = 0;
  MPI_Comm_size(busy, &size);
  int const periodic = closed ? 0 : 1;
  MPI_Comm strips = MPI_COMM_NULL;
  MPI_Cart_create(busy, 1, &size, &periodic, 0, &strips);
  MPI_Comm_free(&busy);
  return strips;
}

}  // namespace

void stream(Lattice from, Lattice to) {
  int const columns = columns_of(to);
  Kokkos::parallel_for(
      "lattice_boltzmann::stream", rows_of(to) * columns, KOKKOS_LAMBDA(int cell) {
        int const y = 1 + cell / columns;
        int const x = 1 + cell % columns;
        for (int q = 0; q < directions; ++q) {
          to(q, y, x) = from(q, y - cy(q), x - cx(q));
        }
      });
}

void collide(Lattice f, double omega) { sweep<Sweep::collision_only>(f, omega); }

void advance(MPI_Comm comm, Flow flow, Lattice f, int steps) {
  MPI_Comm strips = ranks_with_rows(comm, rows_of(f), flow.closed);
  if (strips == MPI_COMM_NULL) return;
  Border const border(f, flow, strips);
  for (int pair = 0; pair < steps / 2; ++pair) {
    border.carry_all(Way::to_ghosts);
    sweep<Sweep::first_step>(f, flow.omega);
    border.carry_all(Way::from_ghosts);
    sweep<Sweep::second_step>(f, flow.omega);
  }
  if (steps % 2 == 1) {  // A step with no partner needs a second lattice.
    border.carry_all(Way::to_ghosts);
    Lattice const old(Kokkos::view_alloc(Kokkos::WithoutInitializing, "old"), f.layout());
    Kokkos::deep_copy(old, f);
    stream(old, f);
    collide(f, flow.omega);
  }
  MPI_Comm_free(&strips);
}

}  // namespace lab
