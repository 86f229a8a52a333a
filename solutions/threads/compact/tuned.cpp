// compact, tuned: one pass. A tile is read once and held, while it learns how many values were kept
// before it from what earlier tiles have published, as in the lookback lab.
#include <algorithm>
#include <span>

#include "compact.hpp"
#include "tuned/compress.hpp"
#include "tuned/packet.hpp"
#include "tuned/team_chain.hpp"
#include "tuned/thread_chain.hpp"
#include "tuned/workspace.hpp"
#include "warp/streaming.hpp"
#include "warp/unroll.hpp"

namespace {

namespace tuned = lockstep::tuned;
namespace warp = lockstep::warp;
using Count = std::int64_t;

// The GPU's path. On an H100, teams of 16 warps are 4% faster than teams of 8, which look back
// twice as often.
//
// A warp takes a stretch of the input as 32 rows, with one value of each row in each lane.
constexpr int warps = 16;
constexpr int rows = 32;
constexpr int stretch = rows * warp::width;
using Link = tuned::TeamLink<warps>;

struct CompactTiles {
  float const* in;
  float* out;
  Count length;
  Count* kept;
  tuned::TileSums tile_sums;

  KOKKOS_FUNCTION void operator()(Link::Team const& team) const {
    Link const link(team, tile_sums);
    Count const start = link.warp_number() * stretch;
    int const present = static_cast<int>(Kokkos::clamp<Count>(length - start, 0, stretch));
    int const lane = warp::lane();

    // Step 1: all the loads, before the first use. Past the end stands 0, which is not kept.
    float values[rows];
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      values[row] = row * warp::width < present - lane ? in[start + lane + row * warp::width] : 0;
    }

    // Step 2: the count alone, because later tiles are waiting for it.
    int count = 0;
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      count += values[row] > 0 ? 1 : 0;
    }
    Count const before = link.sum_before(warp::sum(count));

    // Step 3: a ballot does the work of a scan of flags. The lanes that keep a value write side by
    // side, so the stores coalesce without passing through scratch.
    float* const to = out + before;
    int written = 0;
    LOCKSTEP_UNROLL
    for (int row = 0; row < rows; ++row) {
      warp::Mask const kept_lanes = warp::ballot(values[row] > 0);
      int const place = written + warp::count(kept_lanes & warp::lanes_below(lane));
      if (values[row] > 0) to[place] = values[row];
      written += warp::count(kept_lanes);
    }
    if (lane == 0 && present > 0 && start + present == length) *kept = before + written;
  }
};

Count compact_on_gpu(std::span<float const> in, float* out) {
  auto const tiles = static_cast<int>((in.size() - 1) / (warps * stretch) + 1);
  // The kernel writes the count into the host's memory, which saves a copy.
  auto const kept =
      tuned::workspace<CompactTiles, Count, Kokkos::SharedHostPinnedSpace>("compact::kept", 1);
  Kokkos::parallel_for(
      "compact::tiles", Link::policy<2>(tiles),
      CompactTiles{in.data(), out, std::ssize(in), kept.data(), tuned::TileSums(tiles)});
  Kokkos::DefaultExecutionSpace().fence();
  return kept(0);
}

// The CPU's path. Its steps, with milliseconds for 2^25 floats, half of them kept, on two cores of
// an AMD EPYC with AVX-512 (medians of 7 alternating runs):
//   198  The solution. It tests each value twice, and mispredicts half of those branches.
//    94  A tile is packed once, into a buffer in the cache, and then copied to its place.
//    17  No branch on the data.
//    11  Vectors pack 16 values at once.
//     8  Streaming stores, while the next tile is prefetched.
//     7  Prefetching while packing too.
using Chain = tuned::ThreadChain<float>;

Count count_positive(std::span<float const> values) {
  return std::count_if(values.begin(), values.end(), [](float value) { return value > 0; });
}

// Returns how many values it kept. `packed` must be as long as the tile.
std::size_t pack(Chain::Tile const& tile, float* packed) {
  constexpr std::size_t fetch_ahead = 512;
  auto const values = tile.values;
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + tuned::compress_length <= values.size(); i += tuned::compress_length) {
    if (i + fetch_ahead < values.size()) warp::prefetch(&values[i + fetch_ahead]);
    count += tuned::compress_above(0, &values[i], packed + count);
  }
  for (; i < values.size(); ++i) {
    if (values[i] > 0) packed[count++] = values[i];
  }
  return count;
}

// Only whole cache lines are streamed. Those at the ends are shared with other tiles.
void stream_out(std::span<float const> packed, float* to, std::span<float const> next) {
  constexpr std::size_t line = warp::cache_line_bytes / sizeof(float);
  std::size_t i = 0;
  for (; i < packed.size() && !tuned::starts_packet<line>(to + i); ++i) {
    to[i] = packed[i];
  }
  for (; i + line <= packed.size(); i += line) {
    if (i < next.size()) warp::prefetch(&next[i]);
    warp::stream_line(to + i, &packed[i]);
  }
  std::copy(packed.begin() + i, packed.end(), to + i);
}

Count compact_on_cpu(std::span<float const> in, float* out) {
  bool const streams = warp::worth_streaming(2 * in.size_bytes());
  Chain const chain(in, count_positive);
  return chain.for_each_tile("compact::tiles", [&](Chain::Tile const tile) {
    float packed[Chain::tile_size];
    std::size_t const count = pack(tile, packed);
    float* const to = out + chain.sum_before(tile, static_cast<Count>(count));
    if (streams) {
      stream_out({packed, count}, to, tile.next_values);
    } else {
      std::copy_n(packed, count, to);
    }
  });
}

}  // namespace

std::int64_t lab::keep_positive(Kokkos::View<float const*> in, Kokkos::View<float*> out) {
  if (in.extent(0) == 0) return 0;
  return (warp::on_gpu ? compact_on_gpu : compact_on_cpu)({in.data(), in.extent(0)}, out.data());
}
