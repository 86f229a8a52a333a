// One thread's share of copying blocks of a matrix of halves into scratch.
#pragma once

#include <cstddef>

#include "tensor_mma.hpp"
#include "tuned/async_copy.hpp"
#include "tuned/team_tile.hpp"

namespace lab::detail {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;
namespace tile = tuned::team_tile;

struct Place {
  int row;
  int column;
};

// A block whose rows are `Runs` long. Its columns are counted in runs of eight halves, and
// neighbouring threads take neighbouring runs. One pointer is enough for all its copies, because
// the sums leave few registers.
template <int Runs>
class Window {
 public:
  KOKKOS_FUNCTION Window(HalfMatrix const& matrix, Place corner, int rank)
      : first_{rank / Runs, rank % Runs},
        stride_(matrix.extent_int(1) / tile::run),
        room_{matrix.extent_int(0), stride_},
        at_(reinterpret_cast<tuned::Words const*>(matrix.data())) {
    move({corner.row + first_.row, corner.column / tile::run + first_.column});
  }

  KOKKOS_FUNCTION void move(Place by) {
    at_ += offset(by);
    room_ = {room_.row - by.row, room_.column - by.column};
  }

  // Which run of the block the thread moves with this copy.
  KOKKOS_FUNCTION Place place(int nth_copy) const {
    return {first_.row + step(nth_copy).row, first_.column + step(nth_copy).column};
  }

  // Zeros stand in for what lies outside the matrix.
  KOKKOS_FUNCTION void start_copy(int nth_copy, tuned::Words& to) const {
    Place const by = step(nth_copy);
    tuned::start_copy(to, at_ + offset(by), by.row < room_.row && by.column < room_.column);
  }

 private:
  KOKKOS_FUNCTION static Place step(int nth_copy) {
    return {nth_copy * tile::threads / Runs, nth_copy * tile::threads % Runs};
  }
  KOKKOS_FUNCTION std::ptrdiff_t offset(Place by) const {
    return std::ptrdiff_t{by.row} * stride_ + by.column;
  }

  Place first_;
  int stride_;
  Place room_;
  tuned::Words const* at_;
};

}  // namespace lab::detail
