// What the CPU's two paths share: both matrices as plain memory, and a loop over the input's tiles.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

#include "warp/streaming.hpp"

namespace lab::detail {

class HostTiles {
 public:
  HostTiles(Kokkos::View<float const**, Kokkos::LayoutRight> in,
            Kokkos::View<float**, Kokkos::LayoutRight> out)
      : in_(in.data()),
        out_(out.data()),
        rows_(in.extent(0)),
        columns_(in.extent(1)),
        in_stride_(in.stride(0)),
        out_stride_(out.stride(0)) {}

 protected:
  using Index = std::int64_t;
  static constexpr int line = lockstep::warp::cache_line_bytes / sizeof(float);

  // Tiles go down a panel before the next panel starts, so the output's pages stay in the TLB.
  template <class Tile>
  void for_each_tile(char const* label, int height, int width, Tile tile) const {
    using Policy = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::IndexType<Index>,
                                       Kokkos::Schedule<Kokkos::Dynamic>>;
    Index const down = (rows_ - 1) / height + 1;
    Index const across = (columns_ - 1) / width + 1;
    Kokkos::parallel_for(label, Policy(0, down * across).set_chunk_size(1),
                         [=](Index k) { tile(k % down * height, k / down * width); });
  }

  float const* in_;
  float* out_;
  Index rows_;
  Index columns_;
  Index in_stride_;
  Index out_stride_;
};

}  // namespace lab::detail
