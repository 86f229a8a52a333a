// One thread's share of copying blocks of a matrix of halves into scratch.
#pragma once

#include <cstddef>

#include "tensor_mma.hpp"
#include "tuned/async_copy.hpp"
#include "tuned/team_tile.hpp"

namespace lab::tuned {

namespace warp = lockstep::warp;
namespace tile = warp::team_tile;

struct Place {
  int row;
  int column;
};

// A block whose rows are `Runs` long. Its columns are counted in runs of eight halves, and
// neighbouring threads take neighbouring runs. One pointer serves all of a thread's turns, because
// the sums leave few registers.
template <int Runs>
class Window {
 public:
  KOKKOS_FUNCTION Window(HalfMatrix const& matrix, Place corner, int rank)
      : first_{rank / Runs, rank % Runs},
        stride_(matrix.extent_int(1) / tile::run),
        room_{matrix.extent_int(0), stride_},
        at_(reinterpret_cast<warp::Words const*>(matrix.data())) {
    move({corner.row + first_.row, corner.column / tile::run + first_.column});
  }

  KOKKOS_FUNCTION void move(Place by) {
    at_ += offset(by);
    room_ = {room_.row - by.row, room_.column - by.column};
  }

  // Which run of the block the thread copies in this turn.
  KOKKOS_FUNCTION Place place(int turn) const {
    return {first_.row + step(turn).row, first_.column + step(turn).column};
  }

  // Zeros stand in for what lies outside the matrix.
  KOKKOS_FUNCTION void start_copy(int turn, warp::Words& to) const {
    Place const by = step(turn);
    warp::start_copy(to, at_ + offset(by), by.row < room_.row && by.column < room_.column);
  }

 private:
  KOKKOS_FUNCTION static Place step(int turn) {
    return {turn * tile::threads / Runs, turn * tile::threads % Runs};
  }
  KOKKOS_FUNCTION std::ptrdiff_t offset(Place by) const {
    return std::ptrdiff_t{by.row} * stride_ + by.column;
  }

  Place first_;
  int stride_;
  Place room_;
  warp::Words const* at_;
};

}  // namespace lab::tuned
