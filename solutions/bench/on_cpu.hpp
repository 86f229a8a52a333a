// What the kernels of this folder share on a CPU.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

#include "warp/streaming.hpp"

namespace lockstep::bench::ours {

using Index = std::int64_t;

// Each core starts on its own share, and one that finishes early takes pieces from a slower one.
inline auto pieces_on_cpu(Index count) {
  return Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace, Kokkos::IndexType<Index>,
                             Kokkos::Schedule<Kokkos::Dynamic>>(0, count)
      .set_chunk_size(1);
}

// Sets out[k] to value(k) from `begin` to `end`. Streaming spares reading each line of `out` from
// memory only to overwrite it: `fetch(k)` is then called once a line, to prefetch input, and the
// thread must call finish_streaming afterwards.
template <class Value, class Fetch>
void tabulate(double* out, Index begin, Index end, bool streaming, Value const& value,
              Fetch const& fetch) {
  constexpr int line = warp::cache_line_bytes / sizeof(double);
  constexpr int batch =
      4 * line;  // GCC unrolls a shorter loop first, and then vectorises it badly.
  Index k = begin;
  for (; k < end && reinterpret_cast<std::uintptr_t>(out + k) % warp::cache_line_bytes != 0; ++k) {
    out[k] = value(k);
  }
  for (; streaming && k + batch <= end; k += batch) {
    double values[batch];
    for (int i = 0; i < batch; i += line) {
      fetch(k + i);
    }
    for (int i = 0; i < batch; ++i) {
      values[i] = value(k + i);
    }
    for (int i = 0; i < batch; i += line) {
      warp::stream_line(out + k + i, values + i);
    }
  }
  for (; k < end; ++k) {
    out[k] = value(k);
  }
}

}  // namespace lockstep::bench::ours
